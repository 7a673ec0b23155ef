"""Plots that show no face."""

from pathlib import Path

import matplotlib
from experiments import DIMS, Rows, Split, build
from matplotlib.figure import Figure

# Text stays text, and the same figures give the same file.
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "srcirls"})


def save(figure: Figure, path: Path) -> None:
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def plot_coefficients(split: Split, path: Path) -> None:
    """The codes of an enrolled person's first probe and of a stranger's."""
    gallery = build(split.half_of_hosts, "random")
    n_faces = sum(photo.person in split.hosts for photo in split.enrolled)
    figure = Figure(figsize=(9, 3), layout="constrained")

    for axes, known in zip(figure.subplots(1, 2, sharey=True), (True, False), strict=True):
        probe = next(photo for photo in split.probes if (photo.person in split.hosts) == known)
        face = gallery.explain(probe.path)
        for of_best, colour, label in (
            (True, "tab:red", "the best person's faces"),
            (False, "tab:gray", "everyone else's"),
        ):
            terms = [t for t in face["coefficients"] if (t["name"] == face["best"]) == of_best]
            places, values = [t["index"] for t in terms], [t["value"] for t in terms]
            axes.vlines(places, 0, values, colors=colour, label=label)
        who = "An enrolled person" if known else "A stranger"
        axes.set(title=f"{who}: {face['status']}", xlabel="Enrolled face", xlim=(0, n_faces))
        axes.axhline(0, color="black", linewidth=0.5)

    figure.axes[0].set_ylabel("Coefficient")
    figure.axes[1].legend(frameon=False)
    save(figure, path)


def plot_dimensions(rows: Rows, path: Path) -> None:
    figure = Figure(figsize=(9, 3), layout="constrained")
    for axes, column in zip(figure.subplots(1, 2), ("Clean %", "Solve ms"), strict=True):
        for projection in dict.fromkeys(name.split(",")[0] for name in rows):
            figures = [rows[f"{projection}, {dim}"][column] for dim in DIMS]
            axes.plot(DIMS, figures, marker="o", label=projection)
        axes.set(xscale="log", xlabel="Dimension", ylabel=column)
        axes.set_xticks(DIMS, [str(dim) for dim in DIMS])
        axes.minorticks_off()
    figure.axes[0].legend(frameon=False)
    save(figure, path)
