"""Runs the project's programs on a problem."""

import json
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = Any


@dataclass
class Problem:
    """Unit rows of float32, and a person's number for each."""

    features: Array
    labels: Array
    probes: Array
    truth: Array

    def accuracy(self, answers: Array) -> float:
        return 100 * float(np.mean(np.asarray(answers) == self.truth))


@dataclass
class Programs:
    build: Path
    scratch: Path
    environment: dict[str, str]

    def call(self, program: str, *arguments: str | Path) -> bytes:
        command = [self.build / program, *arguments]
        return subprocess.check_output(command, env=self.environment)

    def gallery(self, *arguments: str | Path) -> bytes:
        return self.call("bin/srcirls-gallery", *arguments)

    def enrol(self, split: Path, gallery: Path) -> None:
        options = ["--cropped", "--projection", "random", "--dim", "504"]
        self.gallery("build", gallery, split / "enrol", *options)

    def project(self, split: Path, gallery: Path) -> Problem:
        people = sorted({path.name for path in split.glob("*/*")})
        parts = []
        for part in "enrol", "probe":
            paths = pictures(split / part)
            rows = np.frombuffer(self.call("bench/solver/project", gallery, *paths), np.float32)
            labels = [people.index(path.parent.name) for path in paths]
            parts += [rows.reshape(len(paths), -1).copy(), np.array(labels, np.uint32)]
        return Problem(*parts)

    def classify(self, problem: Problem, batch: int, penalty: float = 0) -> dict[str, Any]:
        """What classify.c prints."""
        arrays = problem.features, problem.labels, problem.probes
        paths = [self.scratch / name for name in ("features", "labels", "probes")]
        for array, path in zip(arrays, paths, strict=True):
            array.tofile(path)
        return dict(
            json.loads(self.call("bench/solver/classify", *paths, f"{batch}", f"{penalty}"))
        )

    def time_identify(self, split: Path, gallery: Path) -> float:
        """CPU seconds of the whole command, on all its threads."""
        paths = pictures(split / "probe")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.gallery("identify", "--json", gallery, *paths)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def pictures(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*"))
