"""Who is enrolled, and who then comes by, in each of the evaluation sets."""

import csv
import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

People = dict[str, list[Path]]

GALLERY_SIZE = 20
DRAWS = 12
CHILDREN = ("0-2", "3-9")


@dataclass
class Trial:
    enrolled: People
    probes: People
    strangers: list[Path]
    aliases: dict[Path, list[str]] = field(default_factory=dict)  # who a "stranger" really is


def pictures(*folders: Path) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())


def people(*folders: Path) -> People:
    return {
        person.name: pictures(person) for folder in folders for person in sorted(folder.iterdir())
    }


def among_themselves(enrol: People, probes: People, size: int) -> Iterator[Trial]:
    """Enrols so many people at a time, and takes the others as strangers."""
    names = list(enrol)
    for first in range(0, len(names) - size + 1, size):
        chosen = names[first : first + size]
        yield Trial(
            {name: enrol[name] for name in chosen},
            {name: probes.get(name, []) for name in chosen},
            [path for name in probes if name not in chosen for path in probes[name]],
        )


def drawn(portraits: list[Path]) -> list[Trial]:
    """Galleries of one photo a person, with the rest of the portraits as strangers."""
    generator = random.Random(1)
    draws = [generator.sample(portraits, GALLERY_SIZE) for _ in range(DRAWS)]
    return [
        Trial({path.stem: [path] for path in draw}, {}, [p for p in portraits if p not in draw])
        for draw in draws
    ]


def homes(folder: Path, strangers: list[Path]) -> list[Trial]:
    return [
        Trial(people(home / "enrol"), people(home / "probe"), strangers)
        for home in sorted(folder.iterdir())
    ]


def lfw(data: Path) -> dict[str, list[Trial]]:
    folder = data / "lfw"
    enrol, probes = people(folder / "enrol"), people(folder / "probe")
    strangers = pictures(folder / "strangers")
    return {
        "LFW, 92 people": [Trial(enrol, probes, strangers)],
        "LFW, one photo each": [Trial({n: p[:1] for n, p in enrol.items()}, probes, strangers)],
        "LFW, 844 people": [
            Trial(
                enrol | people(folder / "crowd-enrol"),
                probes | people(folder / "crowd-probe"),
                strangers,
            )
        ],
    }


def families(data: Path) -> dict[str, list[Trial]]:
    folder, others = data / "people/families", data / "people/strangers"
    return {
        "Home with a toddler": homes(folder / "toddler", pictures(others / "age1-3")),
        "Home with a school child": homes(
            folder / "school", pictures(others / "age4-7", others / "age8-12")
        ),
        "Relatives": [
            trial
            for family in sorted((folder / "other").iterdir())
            for trial in among_themselves(people(family / "enrol"), people(family / "probe"), 1)
        ],
    }


def cameras(data: Path) -> dict[str, list[Trial]]:
    webcam = people(data / "people/spoof/live")
    enrol = {name: frames[::4] for name, frames in webcam.items()}
    probes = {name: [f for f in frames if f not in enrol[name]] for name, frames in webcam.items()}
    orl = people(data / "orl/enrol"), people(data / "orl/probe")
    return {
        "One webcam (NUAA), alone": list(among_themselves(enrol, probes, 1)),
        "One studio (ORL), alone": list(among_themselves(*orl, 1)),
        "One studio, ten at a time": list(among_themselves(*orl, 10)),
    }


def masks(data: Path) -> dict[str, list[Trial]]:
    return {"Masked, 20 photos": drawn(pictures(data / "people/masked"))}


def cohort_rows(data: Path) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """FairFace's portraits: two thirds to fit on, and the third that is held out."""
    with (data / "people/cohort.csv").open() as table:
        rows = list(csv.DictReader(table))
    return [row for i, row in enumerate(rows) if i % 3], rows[::3]


def repeats(data: Path) -> dict[Path, list[str]]:
    """For a portrait of someone whom the cohort shows more than once, the names of them all."""
    lines = Path(__file__).with_name("repeats.txt").read_text().splitlines()
    groups = [line.split() for line in lines if not line.startswith("#")]
    return {data / f"people/cohort/{name}.jpg": group for group in groups for name in group}


def held_out(data: Path) -> dict[str, list[Trial]]:
    kinds: People = {}
    for row in cohort_rows(data)[1]:
        path = data / "people/cohort" / row["file"]
        kinds.setdefault(f"Aged {row['age']}", []).append(path)
        if row["age"] not in CHILDREN:
            kinds.setdefault(row["group"].replace("_", " "), []).append(path)
    aliases = repeats(data)
    return {
        kind: [replace(trial, aliases=aliases) for trial in drawn(kinds[kind])]
        for kind in sorted(kinds)
    }
