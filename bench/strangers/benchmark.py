"""Strangers named and own people named, on each set, as Markdown or JSON."""

import argparse
import json
import os
import subprocess
import tempfile
from dataclasses import asdict
from pathlib import Path

import clips
import protocols
from protocols import Tally, Trial

SETS = {
    "lfw": protocols.lfw,
    "families": protocols.families,
    "cameras": protocols.cameras,
    "masks": protocols.masks,
    "views": protocols.views,
    "shared": protocols.shared,
    "orl": protocols.orl,
}
# The file and the range of input of each model that can be fitted again.
NETWORKS = {
    "mbf": ("human_face_feat_mbf_s8_v1.espdl", "-1,1"),
    "sface": ("face_recognition_sface_2021dec_int8bq.onnx", "0,255"),
}
CHILDREN = 300


def ask(model: str, lines: list[list[str]], folder: Path) -> list[list[str]]:
    """The answer of the program `trials` to each line."""
    answers = subprocess.run(
        ["trials", model, folder / "trial.gallery"],
        input="".join("\t".join(line) + "\n" for line in lines),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    return [answer.split("\t") for answer in answers.splitlines()]


def measure(
    sets: dict[str, list[Trial]], model: str, solvers: list[str], folder: Path
) -> dict[str, Tally]:
    """A probe counts as not named if it has no face, or its person was not enrolled."""
    # The rows of any solver after the first have its name added.
    rows = [
        (name if solver == solvers[0] else f"{name} ({solver})", solver, trials)
        for name, trials in sets.items()
        for solver in solvers
    ]
    tallies = {name: Tally() for name, _, _ in rows}
    lines: list[list[str]] = []
    truths: dict[int, tuple[Tally, str | None, list[str]]] = {}
    for name, solver, trials in rows:
        for trial in trials:
            lines.append(["new", solver])
            lines += [["person", who, *map(str, paths)] for who, paths in trial.enrolled.items()]
            own = [(who, path) for who, paths in trial.probes.items() for path in paths]
            for who, path in [*own, *((None, path) for path in trial.strangers)]:
                truths[len(lines)] = tallies[name], who, trial.aliases.get(path, [])
                lines.append(["probe", str(path)])

    answers = ask(model, lines, folder)
    for line, (tally, truth, aliases) in truths.items():
        status, best, chance = answers[line]
        named = status == "known"
        if best in aliases:
            tally.repeats_named += named
        elif truth is None:
            tally.strangers += 1
            tally.strangers_named += named
            tally.strangers_unknown += status == "unknown"
            tally.chances.append(float(chance))
        else:
            tally.probes += 1
            tally.named_rightly += named and best == truth
            tally.named_wrongly += named and best != truth
            tally.called_unknown += status == "unknown"
    return tallies


def add_held_out_model(data: Path, model: str, models: Path, folder: Path) -> None:
    """Adds the model again as `held-out`, in a folder of models of its own."""
    for name in "models", "faces":
        (folder / name).mkdir()
    for file in models.iterdir():
        (folder / "models" / file.name).symlink_to(file)
    for row in protocols.cohort_rows(data)[0]:
        (folder / "faces" / row["file"]).symlink_to(data / "people/cohort" / row["file"])
    os.environ["SRCIRLS_MODEL_DIR"] = str(folder / "models")
    network, levels = NETWORKS[model]
    command = [
        "srcirls-gallery",
        "add-model",
        "held-out",
        str(models / network),
        f"--range={levels}",
    ]
    subprocess.run([*command, "--faces", folder / "faces"], stdout=subprocess.DEVNULL, check=True)


def count_shared_ids(data: Path, model: str, folder: Path) -> Tally:
    """Children pass once each. One who gets an earlier child's id counts as named."""
    rows = [row for row in protocols.cohort_rows(data)[1] if row["age"] in protocols.CHILDREN]
    paths = [data / "people/cohort" / row["file"] for row in rows]
    # Of a child whom the cohort shows more than once, only one portrait is used.
    aliases = protocols.repeats(data)
    children = {aliases.get(path, [path.stem])[0]: path for path in paths}
    visits = [["visit", str(path)] for path in children.values()][: 2 * CHILDREN]
    ids = [answer[0] for answer in ask(model, visits, folder) if answer[0] != "0"][:CHILDREN]
    return Tally(strangers=len(ids), strangers_named=len(ids) - len(set(ids)))


def share(part: int, total: int, digits: int) -> str:
    return f"{100 * part / total:.{digits}f}% ({part} of {total})" if total else ""


def print_table(tallies: dict[str, Tally]) -> None:
    print("| Gallery | Strangers named | `unknown` | Own people named | As another | `unknown` |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, tally in tallies.items():
        strangers = share(tally.strangers_named, tally.strangers, 2)
        if tally.repeats_named:
            named = tally.strangers_named + tally.repeats_named
            strangers += (
                f"; {100 * named / (tally.strangers + tally.repeats_named):.2f}% with repeats"
            )
        cells = [
            name,
            strangers,
            share(tally.strangers_unknown, tally.strangers, 1).split(" ")[0],
            share(tally.named_rightly, tally.probes, 1),
            str(tally.named_wrongly) if tally.probes else "",
            share(tally.called_unknown, tally.probes, 1).split(" ")[0],
        ]
        print("|", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--sets", nargs="+", choices=[*SETS, "doorway", "like", "held-out"], default=list(SETS)
    )
    parser.add_argument("--model", default="mbf")
    parser.add_argument("--solver", nargs="+", default=["irls"])
    parser.add_argument("--plot", type=Path, help="draw asked against measured rates, as SVG")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    data = options.data.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sets = {k: v for name in options.sets if name in SETS for k, v in SETS[name](data).items()}
        tallies = measure(sets, options.model, options.solver, folder)
        panels = {"Sets": dict(tallies)}
        if "doorway" in options.sets:
            tallies |= clips.doorway(data, options.model, folder)
        if "like" in options.sets:
            tallies |= clips.searches(data, folder)
        if "held-out" in options.sets:
            models = Path(os.environ["SRCIRLS_MODEL_DIR"]).resolve()
            add_held_out_model(data, options.model, models, folder)
            held = measure(protocols.held_out(data), "held-out", options.solver, folder)
            panels["Ages"] = {k: v for k, v in held.items() if k.startswith("Aged")}
            panels["Groups"] = {k: v for k, v in held.items() if not k.startswith("Aged")}
            tallies |= held | {"Children's ids": count_shared_ids(data, "held-out", folder)}

    if options.json:
        print(
            json.dumps({name: asdict(tally) | {"chances": None} for name, tally in tallies.items()})
        )
    else:
        print_table(tallies)
    if options.plot:
        from plot import plot_rates  # only this needs matplotlib

        chances = {
            title: {k: v.chances for k, v in panel.items()} for title, panel in panels.items()
        }
        plot_rates(chances, options.plot)


if __name__ == "__main__":
    main()
