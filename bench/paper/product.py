"""Drives srcirls-gallery, as a user would."""

import json
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from protocol import BenchmarkError


def run(*arguments: str | Path) -> str:
    done = subprocess.run(["srcirls-gallery", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise BenchmarkError(done.stderr.strip())
    return done.stdout


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Gallery:
    path: Path
    training_seconds: float

    def evaluate(self, probes: Path, *options: str | Path) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(
            run("evaluate", self.path, "--probes", probes, "--json", *options)
        )
        return report

    def explain(self, picture: Path) -> dict[str, Any]:
        """The picture's face, with its coefficients."""
        line = json.loads(run("identify", self.path, picture, "--coefficients", "--json"))
        face: dict[str, Any] = line["faces"][0]
        return face


def build(photos: Path, projection: str, dim: int | None = None) -> Gallery:
    path = photos.with_name(f"{photos.name}-{projection}-{dim}.gallery")
    sized = ["--dim", str(dim)] if dim else []
    before = cpu_seconds_of_children()
    run("build", path, photos, "--cropped", "--projection", projection, *sized)
    return Gallery(path, cpu_seconds_of_children() - before)


def classify(
    features: NDArray[np.float32], labels: list[int], probes: NDArray[np.float32], scratch: Path
) -> list[int]:
    """The default solver's label for each probe, on features that no gallery could hold."""
    scratch.mkdir(parents=True, exist_ok=True)
    for name, rows in ("features", features), ("probes", probes):
        (rows / np.linalg.norm(rows, axis=1, keepdims=True)).tofile(scratch / name)
    np.array(labels, np.uint32).tofile(scratch / "labels")
    paths = [scratch / name for name in ("features", "labels", "probes")]
    return list(json.loads(subprocess.check_output(["classify", *paths, "1", "0"]))["labels"])
