"""Draws the stranger rate that was measured against the one that was asked for."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

# Text stays text, and the same figures give the same file.
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "srcirls"})

ASKED = [1e-4, 2e-4, 5e-4, 1e-3, 2e-3, 5e-3, 1e-2]
FLOOR = 1e-5


def plot_rates(panels: dict[str, dict[str, list[float]]], path: Path) -> None:
    """Each panel has, for each of its sets, the chance of every stranger."""
    figure = Figure(figsize=(4 * len(panels), 5.5), layout="constrained")
    figure.subplots(1, len(panels), sharey=True)
    for axes, (title, sets) in zip(figure.axes, panels.items(), strict=True):
        axes.plot(ASKED, ASKED, color="black", linestyle=":")
        for name, chances in sets.items():
            named = [sum(chance <= rate for chance in chances) / len(chances) for rate in ASKED]
            axes.plot(ASKED, [max(share, FLOOR) for share in named], label=name)
        axes.set(title=title, xscale="log", yscale="log", xlabel="stranger-rate")
        axes.legend(
            frameon=False, fontsize=8, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.15)
        )
    figure.axes[0].set_ylabel("Strangers named (none is drawn at 0.00001)")
    figure.savefig(path, metadata={"Date": None, "Creator": None})
