"""Designs within a region: their error and bias beside filtered Sobol' points, and their time."""

import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.stats import qmc

from designs.estimates import MOST_BIAS, judged, mean_ratio
from designs.functions import STANDARD
from designs.ours import Sample, Scope
from nrooks import latin
from report import table

NAMES = "abcdefghij"
SIZES = [(40, 5), (100, 8)]
MOST_ERROR, MOST_SECONDS = 0.5, 2


@dataclass(frozen=True)
class Region:
    where: str
    holds: Callable[..., NDArray[np.bool_]]
    """Takes the first five factors."""
    is_mixture: bool = False
    batches: int = 8
    """How many million Sobol' points are filtered for the true means."""

    def filtered(self, points: Sample) -> Sample:
        """The points that are inside. In a mixture, the third factor is what two others leave."""
        inside = points[self.holds(*points.T[:5])]
        if self.is_mixture:
            inside[:, 2] = 1 - inside[:, 0] - inside[:, 1]
        return inside


REGIONS = [
    Region("a + b <= 1", lambda a, b, *_: a + b <= 1),
    Region(
        "a + 0.1 <= b and c + d + e <= 1.5",
        lambda a, b, c, d, e: (a + 0.1 <= b) & (c + d + e <= 1.5),
    ),
    Region("a + b + c + d <= 1", lambda a, b, c, d, _: a + b + c + d <= 1, batches=32),
    Region("(a - 0.5)^2 + (b - 0.5)^2 >= 0.09", lambda a, b, *_: np.hypot(a - 0.5, b - 0.5) >= 0.3),
    Region("a + b + c == 1", lambda a, b, *_: a + b <= 1, is_mixture=True),
    Region(
        "a < b < c < d < e",
        lambda *five: np.asarray((np.diff(five, axis=0) > 0).all(0)),
        batches=128,
    ),
]


def sobol_batches(region: Region, factors: int, seed: int, size: int) -> Iterator[Sample]:
    points = qmc.Sobol(factors, bits=52, rng=seed)
    while True:
        yield region.filtered(points.random(size))


def means(design: Sample) -> Sample:
    return np.array([function.values(design).mean() for function in STANDARD])


def accuracy(scope: Scope, region: Region, runs: int, factors: int) -> tuple[float, float, int]:
    """The error over that of Sobol' points, the largest bias, and the designs that miss strata."""
    batches = sobol_batches(region, factors, 10**6, 2**16 if scope.is_tiny else 2**20)
    reference = list(islice(batches, 1 if scope.is_tiny else region.batches))
    truth = np.average(list(map(means, reference)), 0, list(map(len, reference)))
    # Factors that come from a result bring its constraints.
    first = latin.new(runs, factors=dict.fromkeys(NAMES[:factors], (0, 1)), where=region.where)

    def errors(seed: int) -> tuple[Sample, Sample, bool]:
        made = latin.new(runs, factors=first, rng=seed, effort=scope.effort)
        design = np.column_stack([made[name] for name in NAMES[:factors]])
        peer = next(sobol_batches(region, factors, seed, 2**15))[:runs]
        return means(design) - truth, means(peer) - truth, latin.check(made).is_latin

    with ThreadPoolExecutor(2) as pool:
        ours, theirs, are_latin = map(
            np.array, zip(*pool.map(errors, scope.seeds(200)), strict=True)
        )
    # A function may be constant in a region, and a rare event may never be seen.
    varies = (ours.std(0) > 1e-12) & (theirs.std(0) > 1e-12) | scope.is_tiny
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = mean_ratio(*(np.sqrt((each[:, varies] ** 2).mean(0)) for each in (ours, theirs)))
        bias = np.abs(ours.mean(0) / ours.std(0))[varies].max()
    return ratio, float(bias), int((~are_latin).sum())


def seconds(scope: Scope, kind: str, where: str) -> str:
    flags = [f"--factor={name}={kind}" for name in NAMES]
    command = [str(scope.command), "latin", "new", *flags, f"--where={where}", "--runs=100"]
    times = []
    for seed in scope.seeds(5):
        start = time.perf_counter()
        subprocess.run([*command, f"--seed={seed}"], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return judged(float(np.median(times)), MOST_SECONDS)


def tables(scope: Scope) -> str:
    found = {size: [accuracy(scope, region, *size) for region in REGIONS] for size in SIZES}
    rows = [
        [f"`{region.where}`"]
        + [
            cell
            for error, bias, not_latin in (found[size][index] for size in SIZES)
            for cell in (judged(error, None), judged(bias, MOST_BIAS), str(not_latin))
        ]
        for index, region in enumerate(REGIONS)
    ]
    overall = [np.exp(np.mean([np.log(each[0]) for each in found[size]])) for size in SIZES]
    rows.append(["All", *(cell for each in overall for cell in (judged(each, MOST_ERROR), "", ""))])
    header = [
        cell
        for runs, factors in SIZES
        for cell in (f"Error, {runs}×{factors}", "Bias", "Not Latin")
    ]

    timed = [
        ("0:1", "a + b <= 1"),
        ("0:1", " + ".join(NAMES) + " <= 1"),
        ("0:1", " + ".join(NAMES) + " == 1"),
        ("1:20:int", " < ".join(NAMES[:7])),
        ("normal:0:1", " < ".join(NAMES)),
    ]
    times = [[f"`{kind}`", f"`{where}`", seconds(scope, kind, where)] for kind, where in timed]
    return "\n\n".join(
        [table(["Region", *header], rows), table(["Ten factors of", "Region", "Seconds"], times)]
    )
