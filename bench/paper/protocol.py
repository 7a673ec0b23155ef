"""Makes the experiments' splits, masks and corruptions from the Cropped Yale B folder."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]

# A lit picture's name gives the light's azimuth and elevation. Ambient shots have none.
LIT = re.compile(r"_P00A([+-]\d+)E([+-]\d+)\.(pgm|png)$", re.IGNORECASE)

# Left, top, width and height as fractions of the crop: eyes, nose, cheeks, mouth.
REGIONS = [
    (0.06, 0.13, 0.39, 0.235),
    (0.55, 0.13, 0.39, 0.235),
    (0.32, 0.34, 0.36, 0.31),
    (0.03, 0.42, 0.33, 0.31),
    (0.64, 0.42, 0.33, 0.31),
    (0.24, 0.68, 0.52, 0.25),
]

# Lighting subsets 1 and 2 end at the first angle from the camera, subset 3 at the second.
GENTLE_DEGREES, MODERATE_DEGREES = 25.5, 52


class BenchmarkError(Exception):
    """Ends the run with a message for the user."""


@dataclass(frozen=True)
class Photo:
    person: str
    path: Path
    light_degrees: float


def find_photos(folder: Path) -> list[Photo]:
    photos = []
    for path in sorted(folder.glob("*/*")):
        if lit := LIT.search(path.name):
            azimuth, elevation = math.radians(int(lit[1])), math.radians(int(lit[2]))
            degrees = math.degrees(math.acos(math.cos(azimuth) * math.cos(elevation)))
            photos.append(Photo(path.parent.name, path, degrees))
    if not photos:
        raise BenchmarkError(f"{folder}: no pictures like yaleB01/yaleB01_P00A+000E+00.pgm")
    return photos


def people_of(photos: Iterable[Photo]) -> list[str]:
    return sorted({photo.person for photo in photos})


def split_in_half(photos: list[Photo], rng: np.random.Generator) -> tuple[list[Photo], list[Photo]]:
    """A random half of each person's photos, and the rest."""
    chosen: set[Photo] = set()
    for person in people_of(photos):
        own = [photo for photo in photos if photo.person == person]
        chosen.update(own[i] for i in rng.permutation(len(own))[: len(own) // 2])
    return [p for p in photos if p in chosen], [p for p in photos if p not in chosen]


def split_by_light(photos: list[Photo]) -> tuple[list[Photo], list[Photo]]:
    """Lighting subsets 1 and 2, and subset 3."""
    return (
        [p for p in photos if p.light_degrees <= GENTLE_DEGREES],
        [p for p in photos if GENTLE_DEGREES < p.light_degrees <= MODERATE_DEGREES],
    )


def read(path: Path, shrink: int = 1) -> Pixels:
    try:
        with Image.open(path) as image:
            return np.array(image.convert("L").reduce(shrink))
    except (OSError, ValueError) as error:
        raise BenchmarkError(f"{path}: {error}") from error


def write(
    folder: Path,
    photos: Iterable[Photo],
    spoil: Callable[[Pixels], None] | None = None,
    shrink: int = 1,
) -> Path:
    """Lays the photos out with a folder for each person."""
    for photo in photos:
        pixels = read(photo.path, shrink)
        if spoil:
            spoil(pixels)
        (folder / photo.person).mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(folder / photo.person / f"{photo.path.stem}.pgm")
    return folder


def mask_region(pixels: Pixels, rng: np.random.Generator) -> None:
    height, width = pixels.shape
    region = np.multiply(REGIONS[rng.integers(len(REGIONS))], (width, height, width, height))
    left, top, across, down = region.round().astype(int)
    pixels[top : top + down, left : left + across] = 0


def cover_block(pixels: Pixels, rng: np.random.Generator, percent: int, cover: Pixels) -> None:
    side = round(math.sqrt(pixels.size * percent / 100))
    top, left = (rng.integers(length - side + 1) for length in pixels.shape)
    block = Image.fromarray(cover).resize((side, side))
    pixels[top : top + side, left : left + side] = np.asarray(block)


def replace_by_noise(pixels: Pixels, rng: np.random.Generator, percent: int) -> None:
    places = rng.permutation(pixels.size)[: pixels.size * percent // 100]
    pixels.flat[places] = rng.integers(256, size=len(places), dtype=np.uint8)


def made_up_cover(rng: np.random.Generator) -> Pixels:
    """A texture with the 1/f spectrum of natural pictures."""
    side = 128
    frequencies = np.hypot(*np.meshgrid(np.fft.fftfreq(side), np.fft.fftfreq(side)))
    frequencies[0, 0] = np.inf
    texture = np.fft.ifft2(np.fft.fft2(rng.normal(size=(side, side))) / frequencies).real
    return np.asarray(np.clip(128 + 45 * texture / texture.std(), 0, 255), dtype=np.uint8)
