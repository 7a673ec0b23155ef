"""Strangers named and own people named, on each set, as Markdown or JSON."""

import argparse
import json
import os
import subprocess
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

import protocols
from protocols import Trial

SETS = {
    "lfw": protocols.lfw,
    "families": protocols.families,
    "cameras": protocols.cameras,
    "masks": protocols.masks,
}
SFACE = "face_recognition_sface_2021dec_int8bq.onnx"
CHILDREN = 300


@dataclass
class Tally:
    strangers: int = 0
    strangers_named: int = 0
    repeats_named: int = 0  # apart from those: strangers who are the enrolled person after all
    probes: int = 0
    named_rightly: int = 0
    named_wrongly: int = 0
    chances: list[float] = field(default_factory=list)  # of the strangers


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
    sets: dict[str, list[Trial]], model: str, solver: str, folder: Path
) -> dict[str, Tally]:
    """A probe counts as not named if it has no face, or its person was not enrolled."""
    tallies = {name: Tally() for name in sets}
    lines: list[list[str]] = []
    truths: dict[int, tuple[Tally, str | None, list[str]]] = {}
    for name, trials in sets.items():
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
            tally.chances.append(float(chance))
        else:
            tally.probes += 1
            tally.named_rightly += named and best == truth
            tally.named_wrongly += named and best != truth
    return tallies


def add_held_out_model(data: Path, models: Path, folder: Path) -> None:
    """Adds SFace again as `held-out`, in a folder of models of its own."""
    for name in "models", "faces":
        (folder / name).mkdir()
    for file in models.iterdir():
        (folder / "models" / file.name).symlink_to(file)
    for row in protocols.cohort_rows(data)[0]:
        (folder / "faces" / row["file"]).symlink_to(data / "people/cohort" / row["file"])
    os.environ["SRCIRLS_MODEL_DIR"] = str(folder / "models")
    command = ["srcirls-gallery", "add-model", "held-out", str(models / SFACE), "--range", "0,255"]
    subprocess.run([*command, "--faces", folder / "faces"], stdout=subprocess.DEVNULL, check=True)


def count_shared_ids(data: Path, model: str, folder: Path) -> Tally:
    """Children pass once each. One who gets an earlier child's id counts as named."""
    rows = [row for row in protocols.cohort_rows(data)[1] if row["age"] in protocols.CHILDREN]
    visits = [["visit", str(data / "people/cohort" / row["file"])] for row in rows[: 2 * CHILDREN]]
    ids = [answer[0] for answer in ask(model, visits, folder) if answer[0] != "0"][:CHILDREN]
    return Tally(strangers=len(ids), strangers_named=len(ids) - len(set(ids)))


def share(part: int, total: int, digits: int) -> str:
    return f"{100 * part / total:.{digits}f}% ({part} of {total})" if total else ""


def print_table(tallies: dict[str, Tally]) -> None:
    print("| Gallery | Strangers named | Own people named | As another |\n|---|--:|--:|--:|")
    for name, tally in tallies.items():
        strangers = share(tally.strangers_named, tally.strangers, 2)
        if tally.repeats_named:
            named = tally.strangers_named + tally.repeats_named
            strangers += (
                f"; {100 * named / (tally.strangers + tally.repeats_named):.2f}% with repeats"
            )
        own = share(tally.named_rightly, tally.probes, 1)
        print(f"| {name} | {strangers} | {own} | {tally.named_wrongly if own else ''} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", choices=[*SETS, "held-out"], default=list(SETS))
    parser.add_argument("--model", default="sface")
    parser.add_argument("--solver", default="irls")
    parser.add_argument("--plot", type=Path, help="draw asked against measured rates, as SVG")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    data = options.data.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sets = {k: v for name in options.sets if name in SETS for k, v in SETS[name](data).items()}
        tallies = measure(sets, options.model, options.solver, folder)
        panels = {"Sets": dict(tallies)}
        if "held-out" in options.sets:
            add_held_out_model(data, Path(os.environ["SRCIRLS_MODEL_DIR"]).resolve(), folder)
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
