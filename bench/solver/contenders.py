"""Each solver, timed in CPU seconds a face.

A batch includes what is prepared for the gallery; one at a time does not. Ours
includes ranking the people; a peer is timed for the solve alone.
"""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import spams
from ours import Array, Problem, Programs
from sklearn import config_context
from sklearn.linear_model import orthogonal_mp_gram

# On some probes OMP runs out of single precision before its last atom.
warnings.filterwarnings("ignore", "Orthogonal matching pursuit ended prematurely")


@dataclass
class Result:
    accuracy: float
    batch: float
    single: float


# From A'A, A'Y and Y, a column for each probe, to a function that returns X.
Solve = Callable[[Array, Array, Array], Callable[[], Array]]


def srcirls(programs: Programs, problem: Problem) -> Result:
    count = len(problem.probes)
    batch, single = programs.classify(problem, count), programs.classify(problem, 1)
    return Result(
        problem.accuracy(batch["labels"]),
        (batch["prepare"] + batch["solve"]) / count,
        single["solve"] / count,
    )


def lasso(penalty: float, problem: Problem) -> Result:
    def solve(gram: Array, correlations: Array, probes: Array) -> Callable[[], Array]:
        x = spams.lasso(probes, Q=gram, q=correlations, lambda1=penalty, mode=2, numThreads=1)
        return lambda: x.toarray()

    return time_peer(solve, problem)


def omp(atoms: int, problem: Problem) -> Result:
    def solve(gram: Array, correlations: Array, probes: Array) -> Callable[[], Array]:
        # Without a copy it would reorder the Gram matrix, which the next probe needs.
        x = orthogonal_mp_gram(gram, correlations, n_nonzero_coefs=atoms, copy_Xy=False)
        return lambda: x

    with config_context(assume_finite=True, skip_parameter_validation=True):
        return time_peer(solve, problem)


def time_peer(solve: Solve, problem: Problem) -> Result:
    features, probes = problem.features, problem.probes
    start = time.process_time()
    gram = (features @ features.T).T
    coefficients = solve(gram, (probes @ features.T).T, probes.T)
    middle = time.process_time()
    for probe in probes:
        solve(gram, (features @ probe)[:, None], probe[:, None])
    end = time.process_time()
    return Result(
        problem.accuracy(least_residual(problem, coefficients().T)),
        (middle - start) / len(probes),
        (end - middle) / len(probes),
    )


def least_residual(problem: Problem, x: Array) -> Array:
    people = np.unique(problem.labels)
    residuals = [
        np.linalg.norm(problem.probes - x[:, own] @ problem.features[own], axis=1)
        for own in (problem.labels == person for person in people)
    ]
    return people[np.argmin(residuals, axis=0)]
