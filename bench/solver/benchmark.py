"""Prints the tables of docs/benchmarks/solver.md. bench/solver/run starts it."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import contenders
import numpy as np
from contenders import Result
from ours import Array, Problem, Programs
from threadpoolctl import threadpool_info

OURS = "srcirls `irls`"
PENALTIES = 0.01, 0.005, 0.003, 0.002, 0.0015
ATOMS = 30, 60


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in heading, ["---"] * len(heading), *rows:
        print("|", " | ".join(row), "|")
    print(flush=True)


def race(programs: Programs, splits: list[Path]) -> None:
    entrants: dict[str, Callable[[Problem], Result]] = {
        OURS: partial(contenders.srcirls, programs),
        **{f"SPAMS lasso, lambda {p}": partial(contenders.lasso, p) for p in PENALTIES},
        **{f"scikit-learn OMP, {n} atoms": partial(contenders.omp, n) for n in ATOMS},
    }
    results: dict[str, list[Result]] = {name: [] for name in entrants}
    identify = []
    for number, split in enumerate(splits):
        print(f"Racing on {split}", file=sys.stderr)
        gallery = programs.scratch / f"{number}.gallery"
        programs.enrol(split, gallery)
        problem = programs.project(split, gallery)
        for name, entrant in entrants.items():
            results[name].append(entrant(problem))
        identify.append(programs.time_identify(split, gallery) / len(problem.probes))
    print_race({name: mean_result(each) for name, each in results.items()}, mean(identify))


def mean_result(results: list[Result]) -> Result:
    return Result(
        mean(result.accuracy for result in results),
        mean(result.batch for result in results),
        mean(result.single for result in results),
    )


def print_race(results: dict[str, Result], identify: float) -> None:
    ours = results[OURS]
    print_table(
        ["Solver", "Right, %", "Batch, ms a face", "x ours", "One at a time, ms", "x ours"],
        [
            [name, f"{result.accuracy:.2f}"]
            + [f"{1000 * result.batch:.3f}", f"{result.batch / ours.batch:.1f}"]
            + [f"{1000 * result.single:.3f}", f"{result.single / ours.single:.1f}"]
            for name, result in results.items()
        ],
    )
    best = max((name for name in results if "SPAMS" in name), key=lambda n: results[n].accuracy)
    print(
        f"The whole `identify` command takes {1000 * identify:.3f} ms a face:",
        f"{identify / results[best].batch:.2f} of the solve alone by the most accurate {best}.\n",
    )


def synthetic(people: int) -> Problem:
    """Five faces each, spread as embeddings are. Half of the probes are strangers."""
    random = np.random.default_rng(people)
    centres = random.standard_normal((people + 100, 256), np.float32)

    def faces(labels: Array) -> Array:
        rows = centres[labels] + 0.8 * random.standard_normal((len(labels), 256), np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    labels = np.repeat(np.arange(people, dtype=np.uint32), 5)
    truth = np.arange(people - 100, people + 100)
    return Problem(faces(labels), labels, faces(truth), truth)


def scale(programs: Programs) -> None:
    rows = []
    for people in 1000, 10000, 40000:
        problem = synthetic(people)
        result = programs.classify(problem, 1, penalty=0.1)
        face = result["solve"] / len(problem.probes)
        rows.append(
            [f"{len(problem.labels):,}", f"{1000 * face:.2f}", f"{face / result['product']:.2f}"]
            + [f"{1000 * result['prepare']:.1f}", f"{problem.features.nbytes / 1e6:.1f}"]
            + [f"{result['bytes'] / 1e6:.1f}"]
        )
    print_table(
        ["Synthetic faces", "ms a face", "x one `sgemv`", "Preparing, ms"]
        + ["Features, MB", "Matcher, MB"],
        rows,
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--our-coretype", required=True)
    parser.add_argument("splits", type=Path, nargs="+")
    arguments = parser.parse_args()

    # Our programs get none of the settings that were made for the peers.
    environment = {k: v for k, v in os.environ.items() if not k.endswith("_NUM_THREADS")}
    environment.pop("OPENBLAS_CORETYPE", None)
    if arguments.our_coretype:
        environment["OPENBLAS_CORETYPE"] = arguments.our_coretype
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    print(f"The peers' OpenBLAS kernels: {', '.join(sorted(kernels))}.\n")
    with tempfile.TemporaryDirectory() as scratch:
        programs = Programs(arguments.build, Path(scratch), environment)
        race(programs, arguments.splits)
        scale(programs)


if __name__ == "__main__":
    main()
