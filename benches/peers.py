"""What a practised user of each library would write. A board is an (n, 2) array of int32."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.stats import wasserstein_distance

Rooks = NDArray[np.int32]


def numpy_sort(rooks: Rooks) -> int:
    targets = np.arange(len(rooks), dtype=np.int32)
    total = 0
    for column in rooks.T:
        lines = np.sort(column)
        lines -= targets
        total += int(np.abs(lines, out=lines).sum(dtype=np.int64))
    return total


def numpy_bincount(rooks: Rooks) -> int:
    total = 0
    for column in rooks.T:
        flow = np.bincount(column, minlength=len(rooks))
        flow -= 1
        np.cumsum(flow, out=flow)
        total += int(np.abs(flow, out=flow).sum())
    return total


def check(rooks: Rooks) -> NDArray[np.int32]:
    """Checks range and shared cells. The sort that this takes also puts the columns in order."""
    if rooks.view(np.uint32).max() >= len(rooks):
        raise ValueError("a rook is off the board")
    cells = np.sort(rooks.view("<i8").ravel())
    if (cells[1:] == cells[:-1]).any():
        raise ValueError("two rooks share a cell")
    return cells.view(np.int32)[1::2]


def numpy_sort_checked(rooks: Rooks) -> int:
    targets = np.arange(len(rooks), dtype=np.int32)
    total = 0
    for lines in check(rooks), np.sort(rooks[:, 0]):
        distances = lines - targets
        total += int(np.abs(distances, out=distances).sum(dtype=np.int64))
    return total


def numpy_bincount_checked(rooks: Rooks) -> int:
    check(rooks)
    return numpy_bincount(rooks)


def _counting(rooks: Rooks) -> int:
    total = 0
    for axis in numba.prange(2):
        counts = np.zeros(len(rooks), np.int32)
        for rook in range(len(rooks)):
            counts[np.uint32(rooks[rook, axis])] += 1
        flow = moves = 0
        for line in range(len(rooks)):
            flow += counts[line] - 1
            moves += abs(flow)
        total += moves
    return total


numba_counting: Any = numba.njit(_counting)
numba_counting_parallel: Any = numba.njit(_counting, parallel=True)


def scipy_wasserstein(rooks: Rooks) -> int:
    targets = np.arange(len(rooks))
    return sum(round(wasserstein_distance(column, targets) * len(rooks)) for column in rooks.T)


def polars_csv(path: Path, count: Callable[[Rooks], int]) -> int:
    frame = pl.read_csv(path, schema={"row": pl.Int32, "col": pl.Int32})
    return count(frame.to_numpy(order="c"))


def numpy_repair(sample: NDArray[np.float64]) -> NDArray[np.float64]:
    """Clips the value of rank i into stratum i."""
    borders = np.arange(len(sample) + 1) / len(sample)
    columns = np.ascontiguousarray(sample.T)
    for column in columns:
        order = np.argsort(column)
        column[order] = np.clip(column[order], borders[:-1], borders[1:])
    return columns.T
