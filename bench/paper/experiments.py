"""The experiments. Each measures one split, and gives the rows of a table."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np
import product
import protocol
from protocol import Photo, Pixels

# A row's name, and for each column a figure, or None where there is none.
Rows = dict[str, dict[str, float | None]]

DIMS = (30, 56, 120, 504)
WRIGHT_RANDOM = (82.6, 91.5, 95.5, 98.1)
BLOCK_PERCENTS = (30, 40, 50)
NOISE_PERCENTS = (70, 80, 90)

build = cache(product.build)


class Split:
    """One seed's pictures. Each folder is written when it is first needed."""

    def __init__(
        self, photos: list[Photo], seed: int, folder: Path, slow_probes: int, cover: Pixels | None
    ) -> None:
        self.photos, self.seed, self.folder = photos, seed, folder
        self.cover = protocol.made_up_cover(self.rng("cover")) if cover is None else cover
        self.enrolled, self.probes = protocol.split_in_half(photos, self.rng("half"))
        chosen = sorted(self.rng("few").permutation(len(self.probes))[: slow_probes or None])
        self.few_probes = [self.probes[i] for i in chosen]
        people = protocol.people_of(photos)
        self.hosts = set(self.rng("hosts").permutation(people)[: len(people) // 2])

    def rng(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose.encode()])

    def clean_and_masked(self, name: str, photos: list[Photo]) -> tuple[Path, Path]:
        mask = partial(protocol.mask_region, rng=self.rng("mask"))
        return (
            protocol.write(self.folder / name, photos),
            protocol.write(self.folder / f"{name}-masked", photos, mask),
        )

    @cached_property
    def half(self) -> Path:
        return protocol.write(self.folder / "half", self.enrolled)

    @cached_property
    def half_of_hosts(self) -> Path:
        own = [photo for photo in self.enrolled if photo.person in self.hosts]
        return protocol.write(self.folder / "hosts", own)

    @cached_property
    def all_probes(self) -> tuple[Path, Path]:
        return self.clean_and_masked("probes", self.probes)

    @cached_property
    def some_probes(self) -> tuple[Path, Path]:
        return self.clean_and_masked("few", self.few_probes)


@dataclass(frozen=True)
class Method:
    name: str
    projection: str
    solver: str
    # Liang's accuracy, accuracy with a mask, and milliseconds a face.
    published: tuple[float | None, float | None, float | None] = (None, None, None)
    slow: bool = False


METHODS = [
    Method("PCA, nearest neighbour", "pca", "nearest", (87.3, None, 0.6)),
    Method("GPSR", "random", "gpsr", (95.4, None, 5850), slow=True),
    Method("Log barrier (L1-Magic)", "random", "l1-barrier", (96.9, 89.32, 15083), slow=True),
    Method("IRLS, Gauss-Seidel", "random", "irls-gauss-seidel", slow=True),
    Method("IRLS, dense", "random", "irls-dense", slow=True),
    Method("IRLS", "random", "irls", (96.2, 91.24, 388)),
    Method("IRLS, gradient projection", "gradient", "irls"),
]


def methods(split: Split) -> Rows:
    rows: Rows = {}
    for method in METHODS:
        gallery = build(split.half, method.projection)
        clean, masked = (
            gallery.evaluate(probes, "--solver", method.solver)
            for probes in (split.some_probes if method.slow else split.all_probes)
        )
        rows[method.name] = {
            "Probes": clean["probes"],
            "Clean %": 100 * clean["accuracy"],
            "Paper's clean %": method.published[0],
            "Masked %": 100 * masked["accuracy"],
            "Paper's masked %": method.published[1],
            "Solve ms": clean["classify_ms_per_face"],
            "Paper's ms": method.published[2],
            "Whole face ms": clean["ms_per_face"],
            "Training s": gallery.training_seconds,
        }
    return rows


def gaussian(split: Split) -> Rows:
    """The papers' own protocol: a Gaussian matrix on the raw pixels, with no step of ours."""
    people = protocol.people_of(split.photos)
    enrolled, probes = (
        np.stack([protocol.read(photo.path).ravel() for photo in photos]).astype(np.float32)
        for photos in (split.enrolled, split.probes)
    )
    labels = [people.index(photo.person) for photo in split.enrolled]
    truth = [people.index(photo.person) for photo in split.probes]
    rows: Rows = {}
    for dim, published in zip(DIMS, WRIGHT_RANDOM, strict=True):
        matrix = split.rng("gaussian").standard_normal((enrolled.shape[1], dim), np.float32)
        answers = product.classify(enrolled @ matrix, labels, probes @ matrix, split.folder)
        rows[f"IRLS, {dim}"] = {
            "Clean %": 100 * float(np.mean(np.equal(answers, truth))),
            "Wright's %": published,
        }
    return rows


def dimensions(split: Split) -> Rows:
    published = {"random": WRIGHT_RANDOM, "downsample": (74.6, 86.2, 92.1, 97.1)}
    rows: Rows = {}
    for projection in ("random", "downsample", "pca", "gradient"):
        for i, dim in enumerate(DIMS):
            report = build(split.half, projection, dim).evaluate(split.all_probes[0])
            rows[f"{projection}, {dim}"] = {
                "Clean %": 100 * report["accuracy"],
                "Wright's %": published[projection][i] if projection in published else None,
                "Solve ms": report["classify_ms_per_face"],
            }
    return rows


def strangers(split: Split) -> Rows:
    """Half of the people are enrolled; `evaluate` counts the others' probes as strangers."""
    rows: Rows = {}
    for projection, options in [
        ("gradient", []),
        ("gradient", ["--robust"]),
        ("random", []),
        ("downsample", []),
        ("pca", []),
    ]:
        gallery = build(split.half_of_hosts, projection)
        clean, masked = (gallery.evaluate(probes, *options) for probes in split.all_probes)
        rows[" ".join([projection, *options])] = {
            "Named rightly %": 100 * clean["named_rightly_rate"],
            "Strangers named %": 100 * clean["strangers_named_rate"],
            "Masked, named rightly %": 100 * masked["named_rightly_rate"],
            "Masked strangers named %": 100 * masked["strangers_named_rate"],
        }
    return rows


def robustness(split: Split) -> Rows:
    rng = split.rng("robustness")
    spoilers = {
        f"Block, {percent}%": partial(
            protocol.cover_block, rng=rng, percent=percent, cover=split.cover
        )
        for percent in BLOCK_PERCENTS
    } | {
        f"Noise, {percent}%": partial(protocol.replace_by_noise, rng=rng, percent=percent)
        for percent in NOISE_PERCENTS
    }
    published = [(98.5, 99.8), (90.3, 96.7), (65.3, 87.4), (90.7, 100), (37.5, 99.6), (7.1, 67.1)]
    enrolled, probes = protocol.split_by_light(split.photos)
    gallery = build(protocol.write(split.folder / "gentle", enrolled, shrink=2), "gradient")

    rows: Rows = {}
    for (name, spoil), (src, rrc) in zip(spoilers.items(), published, strict=True):
        folder = protocol.write(split.folder / name, probes, spoil, shrink=2)
        robust = gallery.evaluate(folder, "--robust")
        rows[name] = {
            "Default %": 100 * gallery.evaluate(folder)["accuracy"],
            "--robust %": 100 * robust["accuracy"],
            "SRC's %": src,
            "RRC's %": rrc,
            "Named rightly %": 100 * robust["named_rightly_rate"],
            "Named wrongly %": 100 * robust["named_wrongly"] / robust["probes"],
            "Solve ms": robust["classify_ms_per_face"],
        }
    return rows


EXPERIMENTS = {
    each.__name__: each for each in (gaussian, methods, dimensions, strangers, robustness)
}
