"""Our designs, and how any design is measured and timed."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist
from scipy.stats import qmc

from nrooks import latin

Sample: TypeAlias = NDArray[np.float64]
Criterion: TypeAlias = Literal[
    "wraparound", "discrepancy", "maximin", "maxpro", "correlation", "none"
]

CRITERIA: list[Criterion] = ["wraparound", "discrepancy", "maximin", "maxpro", "correlation"]

MAX_SECONDS = 20


@dataclass(frozen=True)
class Scope:
    command: Path
    is_tiny: bool
    plots: Path | None

    @property
    def effort(self) -> float:
        """What stands for our default effort."""
        return 1e-4 if self.is_tiny else 1.0

    def seeds(self, count: int) -> range:
        return range(1 if self.is_tiny else count)


def ours(
    runs: int,
    factors: int,
    seed: int,
    criterion: Criterion,
    effort: float,
    *,
    centered: bool = False,
) -> Sample:
    nothing = np.empty((0, factors))
    made = latin.extend(
        nothing, runs, rng=seed, criterion=criterion, effort=effort, centered=centered
    )
    return np.asarray(made.sample)


def discrepancy(sample: Sample) -> float:
    return float(qmc.discrepancy(sample, workers=-1))


def least_distance(sample: Sample) -> float:
    return float(pdist(sample).min())


def timed(make: Callable[[int], Any], seeds: range) -> tuple[float, list[Sample]]:
    """The median seconds, and the design of each seed. A slow contender gets fewer seeds."""
    seconds, designs = [], []
    for seed in seeds:
        start = time.perf_counter()
        design = make(seed)
        seconds.append(time.perf_counter() - start)
        designs.append(np.asarray(design, np.float64))
        if sum(seconds) > MAX_SECONDS:
            break
    return statistics.median(seconds), designs


def median(measure: Callable[[Sample], float], designs: list[Sample]) -> float:
    return statistics.median(map(measure, designs))
