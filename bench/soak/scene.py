"""An endless grey video in which ORL faces come and go, and the galleries for it."""

import itertools
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

PICTURE_WIDTH, PICTURE_HEIGHT = 92, 112
LANE_WIDTH = 96
WIDTH, HEIGHT, FPS = 2 * LANE_WIDTH, 128, 30
BACKGROUND = b"\x38"

# Each gallery has one person whom the other lacks, so the names tell which was in use.
RESIDENTS = ["s5", "s6", "s10", "s11"]
GUESTS = ["s12", "s16"]
ENROLLED_PICTURES = [f"{number}.pgm" for number in range(1, 6)]

Rows = tuple[bytes, ...]


def build_gallery(orl: Path, guest: str, work: Path) -> Path:
    for person in [*RESIDENTS, guest]:
        (work / guest / person).mkdir(parents=True)
        for picture in ENROLLED_PICTURES:
            (work / guest / person / picture).symlink_to(orl / person / picture)
    gallery = work / f"{guest}.gallery"
    subprocess.run(["srcirls-gallery", "build", gallery, work / guest], check=True, stdout=2)
    return gallery


def visit(picture: Path, length: int) -> Iterator[Rows]:
    """The person sways up and down, a pixel every third frame."""
    pixels = picture.read_bytes()[-PICTURE_WIDTH * PICTURE_HEIGHT :]
    rows = tuple(
        pixels[start : start + PICTURE_WIDTH].center(LANE_WIDTH, BACKGROUND)
        for start in range(0, len(pixels), PICTURE_WIDTH)
    )
    blank, slack = (BACKGROUND * LANE_WIDTH,), HEIGHT - PICTURE_HEIGHT
    for frame in range(length):
        top = abs(frame // 3 % (2 * slack) - slack)
        yield blank * top + rows + blank * (slack - top)


def lane(orl: Path, seed: int) -> Iterator[Rows]:
    """Visits of 0.1 to 4 seconds, 1 to 9 seconds apart: a third each by residents, guests and
    strangers, in pictures that were not enrolled."""
    chance = random.Random(seed)
    residents, guests = (
        [orl / person / f"{number}.pgm" for person in people for number in range(6, 11)]
        for people in (RESIDENTS, GUESTS)
    )
    strangers = [p for p in sorted(orl.glob("s*/*.pgm")) if p.parent.name not in RESIDENTS + GUESTS]
    empty = (BACKGROUND * LANE_WIDTH,) * HEIGHT
    for pictures in itertools.cycle((residents, guests, strangers)):
        yield from itertools.repeat(empty, chance.randint(FPS, 9 * FPS))
        yield from visit(chance.choice(pictures), chance.randint(FPS // 10, 4 * FPS))


def frames(orl: Path) -> Iterator[bytes]:
    """I420 frames with two lanes side by side, the same on every run."""
    chroma = b"\x80" * (WIDTH * HEIGHT // 2)
    for (left, right), repeats in itertools.groupby(zip(lane(orl, 1), lane(orl, 2), strict=True)):
        frame = b"".join(itertools.chain(*zip(left, right, strict=True), [chroma]))
        for _ in repeats:
            yield frame
