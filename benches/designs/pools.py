"""Chooses runs from a pool, beside the conditioned Latin hypercube of the `clhs` package."""

import importlib
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import rankdata

from designs.ours import Sample, Scope, least_distance, median, timed
from nrooks import latin
from report import figure, figures, table

# Rows, factors and runs.
SIZES = [(200, 3, 20), (2000, 2, 100), (5000, 3, 50), (5000, 4, 100), (5000, 5, 50), (5000, 8, 50)]


def pool_of(rows: int, factors: int) -> Sample:
    """The first two factors add up to at most 1, and the last is skewed."""
    points = np.random.default_rng(0).random((3 * rows, factors))
    pool = points[points[:, 0] + points[:, 1] <= 1][:rows]
    pool[:, -1] = np.exp(3 * pool[:, -1])
    return pool


class Lenient(np.ndarray[Any, Any]):
    """Takes an array of one item for that item, as NumPy did when `clhs` was written."""

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, np.squeeze(value))


def lenient(resample: Callable[..., Any]) -> Callable[..., Any]:
    return lambda values, taken, rest, *more: resample(values, taken, rest.view(Lenient), *more)


PEER: Any = importlib.import_module("clhs.clhs")
PEER.resample_worst = lenient(PEER.resample_worst)


def by_clhs(pool: Sample, runs: int, steps: int, seed: int) -> Sample:
    # Its temperature falls to 0, by which it then divides.
    with warnings.catch_warnings(action="ignore"):
        found = PEER.clhs(pool, runs, max_iterations=steps, progress=False, random_state=seed)
    return np.asarray(found["sample_indices"])


def by_us(pool: Sample, runs: int, effort: float, seed: int) -> Sample:
    return np.asarray(latin.select(pool, runs, rng=seed, effort=effort).rows, np.float64)


def share_filled(pool: Sample, rows: Sample) -> float:
    edges = np.quantile(pool, np.linspace(0, 1, len(rows) + 1), axis=0).T
    chosen = pool[rows.astype(int)].T
    return float(np.mean([np.histogram(*each)[0] > 0 for each in zip(chosen, edges, strict=True)]))


def spread(pool: Sample, rows: Sample) -> float:
    return least_distance(rankdata(pool, axis=0)[rows.astype(int)] / len(pool))


def comparison(scope: Scope) -> str:
    rows = []
    for size, factors, runs in SIZES[:1] if scope.is_tiny else SIZES:
        pool, cells = pool_of(size, factors), [f"{runs} of {size:,}, {factors} factors"]
        steps = 10 if scope.is_tiny else 10_000
        for make in partial(by_us, pool, runs, scope.effort), partial(by_clhs, pool, runs, steps):
            seconds, choices = timed(make, scope.seeds(3))
            filled = median(partial(share_filled, pool), choices)
            apart = median(partial(spread, pool), choices)
            cells += [f"{filled:.1%} in {figures(seconds, 2)} s", figures(apart, 2)]
        rows.append(cells)
    return table(
        ["Pool", "**nrooks** fills", "Least distance", "`clhs` fills", "Least distance"], rows
    )


def large(scope: Scope) -> str:
    size = 1000 if scope.is_tiny else 10**6
    pool = pool_of(size, 5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pool.csv"
        np.savetxt(path, np.column_stack([np.arange(size), pool]), "%.10g", ",")
        command = [str(scope.command), "latin", "select", str(path), "--runs=200"]
        start = time.perf_counter()
        said = subprocess.run(
            [*command, f"--effort={scope.effort}"], capture_output=True, check=True
        )
        seconds = time.perf_counter() - start
    filled = share_filled(pool, np.loadtxt(said.stdout.splitlines(), delimiter=",")[:, 0])
    title = f"200 of {size:,} rows in a CSV, 5 factors"
    return table(
        [title, "Fills", "Seconds"], [["`latin select`", f"{filled:.1%}", figure(seconds)]]
    )


def tables(scope: Scope) -> str:
    return f"{comparison(scope)}\n\n{large(scope)}"
