"""Counts the labelled faces that a copy of a video or a picture hides, and prints JSON.

A face is hidden if under a quarter of its detail is left, and visible if over half is. Detail is
the difference between neighbouring pixels; what is left is its regression on the original's.
"""

import argparse
import csv
import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("original")
parser.add_argument("copy")
parser.add_argument("size", help="WIDTHxHEIGHT")
parser.add_argument("labels", type=Path, help="columns: frame, person, x, y, width, height")
parser.add_argument("kept", nargs="*", help="the people who are to stay visible")
options = parser.parse_args()
WIDTH, HEIGHT = map(int, options.size.split("x"))
LEAST_WIDTH = 24


def frames(path: str) -> Iterator[bytes]:
    command = ["ffmpeg", "-nostdin", "-v", "error", "-i", path, "-fps_mode", "passthrough"]
    command += ["-pix_fmt", "gray", "-f", "rawvideo", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        assert decoder.stdout
        while frame := decoder.stdout.read(WIDTH * HEIGHT):
            yield frame


def detail_left(original: bytes, copy: bytes, label: dict[str, str]) -> float:
    x, y, width, height = (int(label[key]) for key in ("x", "y", "width", "height"))
    shared = whole = 0
    for row in range(max(y, 0), min(y + height, HEIGHT - 1), 1 + height // 40):
        for at in range(row * WIDTH + max(x, 0), row * WIDTH + min(x + width, WIDTH - 1)):
            step = original[at + WIDTH + 1] - original[at]
            shared += step * (copy[at + WIDTH + 1] - copy[at])
            whole += step * step
    return shared / max(whole, 1)


by_frame = defaultdict(list)
with options.labels.open() as table:
    for line in csv.DictReader(table, delimiter="\t"):
        if int(line["width"]) >= LEAST_WIDTH:
            by_frame[int(line["frame"])].append(line)

strangers: list[float] = []
kept: list[float] = []
for number, pair in enumerate(zip(frames(options.original), frames(options.copy), strict=True)):
    for line in by_frame[number]:
        (kept if line["person"] in options.kept else strangers).append(detail_left(*pair, line))
print(
    json.dumps(
        {
            "strangers": len(strangers),
            "hidden": sum(left < 0.25 for left in strangers) / max(len(strangers), 1),
            "kept": len(kept),
            "visible": sum(left > 0.5 for left in kept) / max(len(kept), 1),
        }
    )
)
