"""Who is enrolled, and who then comes by, in each of the evaluation sets."""

import csv
import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

People = dict[str, list[Path]]

GALLERY_SIZE = 20
SHARING_SIZES = (1, 5, 20)
DRAWS = 12
CHILDREN = ("0-2", "3-9")


@dataclass
class Trial:
    enrolled: People
    probes: People
    strangers: list[Path]
    aliases: dict[Path, list[str]] = field(default_factory=dict)  # who a "stranger" really is


@dataclass
class Tally:
    strangers: int = 0
    strangers_named: int = 0
    repeats_named: int = 0  # apart from those: strangers who are the enrolled person after all
    strangers_unknown: int = 0
    probes: int = 0
    named_rightly: int = 0
    named_wrongly: int = 0
    called_unknown: int = 0
    chances: list[float] = field(default_factory=list)  # of the strangers


def pictures(*folders: Path) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())


def people(*folders: Path) -> People:
    return {
        person.name: pictures(person)
        for folder in folders
        for person in sorted(folder.iterdir())
        if person.is_dir()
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


def drawn_on(condition: str, group: People) -> People:
    """The pictures with "sunglasses" or "infrared" drawn on them, as `trials` names those."""
    return {name: [Path(f"{condition}:{path}") for path in paths] for name, paths in group.items()}


def taken(group: People, condition: str) -> People:
    """Only the pictures whose file names start with that condition."""
    return {
        name: [p for p in paths if p.name.startswith(condition)] for name, paths in group.items()
    }


def everyone(group: People) -> list[Path]:
    return [path for paths in group.values() for path in paths]


def both_ways(folder: Path, condition: str = "") -> list[Trial]:
    """Half of the people are enrolled and half are strangers; and then the roles swap."""
    own, others = (taken(people(folder / part), condition) for part in ("probe", "strangers"))
    return [
        Trial(people(folder / "enrol"), own, everyone(others)),
        Trial(people(folder / "strangers-enrol"), others, everyone(own)),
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
    return {
        "Real masks": both_ways(data / "cameras/masks"),
        "Masked, 20 photos": drawn(pictures(data / "people/masked")),
    }


def views(data: Path) -> dict[str, list[Trial]]:
    """Enrolled from portraits, and seen as cameras see people."""
    folder = data / "cameras"
    in_sunglasses = drawn_on("sunglasses", people(data / "lfw/probe"))
    return {
        "Real CCTV frames": both_ways(folder / "cctv"),
        "Profiles": both_ways(folder / "profile", "profile"),
        "From the side and above": both_ways(folder / "angles", "side45-above30"),
        "All angles": both_ways(folder / "angles"),
        "Drawn sunglasses": list(among_themselves(people(data / "lfw/enrol"), in_sunglasses, 46)),
    }


def in_sizes(title: str, enrol: People, probes: People) -> dict[str, list[Trial]]:
    return {
        f"{title}, {size} enrolled": list(among_themselves(enrol, probes, size))
        for size in SHARING_SIZES
    }


def in_drawn_conditions(source: str, enrol: People, probes: People) -> dict[str, list[Trial]]:
    return {
        title: trials
        for name in ("sunglasses", "infrared")
        for title, trials in in_sizes(
            f"{source} in {name}", drawn_on(name, enrol), drawn_on(name, probes)
        ).items()
    }


def shared(data: Path) -> dict[str, list[Trial]]:
    """The enrolled people and the strangers are all in one condition."""
    folder = data / "cameras"
    angles = people(folder / "angles/probe", folder / "angles/strangers")
    sets = {"Real infrared, 5 enrolled": both_ways(folder / "nir-home")}
    for title, name in ("Side and above", "side45-above30"), ("Above", "above30"):
        # There are too few pictures of an angle to keep any for the enrolled people's own probes.
        for row, trials in in_sizes(title, taken(angles, name), taken(angles, name)).items():
            sets[row] = [replace(trial, probes={}) for trial in trials]
    return sets | in_drawn_conditions("LFW", people(data / "lfw/enrol"), people(data / "lfw/probe"))


def orl(data: Path) -> dict[str, list[Trial]]:
    """`data` may also be just the ORL faces, which every contributor can get."""
    everybody = people(data if (data / "s1").is_dir() else data / "orl/raw")
    faces = {name: [p for p in paths if p.suffix == ".pgm"] for name, paths in everybody.items()}
    enrol = {name: paths[:3] for name, paths in faces.items()}
    probes = {name: paths[5:] for name, paths in faces.items()}
    return {
        "ORL, one photo each": list(
            among_themselves({n: p[:1] for n, p in enrol.items()}, probes, 20)
        ),
        "ORL, seen in sunglasses": list(
            among_themselves(enrol, drawn_on("sunglasses", probes), 20)
        ),
    } | in_drawn_conditions("ORL", enrol, probes)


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
    aliases |= {
        Path(f"sunglasses:{path}"): [name for name in names if name != path.stem]
        for path, names in aliases.items()
    }
    # FairFace has one picture of a person, so their own probe is that picture in sunglasses.
    return {
        kind: [
            replace(trial, aliases=aliases, probes=drawn_on("sunglasses", trial.enrolled))
            for trial in drawn(kinds[kind])
        ]
        for kind in sorted(kinds)
    }
