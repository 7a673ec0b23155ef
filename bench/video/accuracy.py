"""Scores the faces that a contender found against a clip's labelled boxes."""

import csv
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

MIN_WIDTH = 32  # of a face that must be found; a wrong name counts at any size
MIN_OVERLAP = 0.3  # loose, since detectors frame a face differently


@dataclass(frozen=True)
class Face:
    box: tuple[float, ...]  # x, y, width, height
    name: str | None


Frames = dict[int, list[Face]]


@dataclass
class Accuracy:
    faces: int = 0
    boxed: int = 0
    enrolled_faces: int = 0
    named: int = 0
    misnamed: int = 0  # a stranger with any name, or someone with another's
    people_named: set[str | None] = field(default_factory=set)
    strangers_named: set[str | None] = field(default_factory=set)


def read_labels(path: Path) -> Frames:
    frames: Frames = defaultdict(list)
    with path.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            box = tuple(float(row[key]) for key in ("x", "y", "width", "height"))
            frames[int(row["frame"])].append(Face(box, row["person"]))
    return frames


def overlap(a: Face, b: Face) -> float:
    (ax, ay, aw, ah), (bx, by, bw, bh) = a.box, b.box
    width = max(0, min(ax + aw, bx + bw) - max(ax, bx))
    height = max(0, min(ay + ah, by + bh) - max(ay, by))
    return width * height / (aw * ah + bw * bh - width * height)


def pair(labels: list[Face], found: list[Face]) -> dict[Face, Face]:
    """One found face for each label at most, the closest pairs first."""
    pairs: dict[Face, Face] = {}
    candidates = [(label, face) for label in labels for face in found]
    for label, face in sorted(candidates, key=lambda both: -overlap(*both)):
        free = label not in pairs and face not in pairs.values()
        if free and overlap(label, face) >= MIN_OVERLAP:
            pairs[label] = face
    return pairs


def score(labels: Frames, found: Frames, enrolled: set[str]) -> Accuracy:
    result = Accuracy()
    for frame, people in labels.items():
        pairs = pair(people, found.get(frame, []))
        for person in people:
            name = pairs[person].name if person in pairs else None
            if person.box[2] >= MIN_WIDTH:
                result.faces += 1
                result.boxed += person in pairs
                result.enrolled_faces += person.name in enrolled
                result.named += name == person.name
            if name == person.name:
                result.people_named.add(name)
            elif name is not None:
                result.misnamed += 1
                if person.name not in enrolled:
                    result.strangers_named.add(person.name)
    return result
