"""How truly a design estimates: the bias and the error of its runs' mean, over many seeds."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from scipy import integrate, special, stats

from designs.borehole import flow
from designs.ours import CRITERIA, Sample, Scope, ours
from designs.peers import scipy_plain, sobol
from nrooks import latin
from report import table

SIZES = [(40, 5), (100, 10), (60, 20)]
OTHER_SIZES = [(20, 2), (20, 10), (25, 20), (300, 4)]
STAGES = [20, 30, 50, 100]
SEEDS, SEEDS_FOR_MODELS, EFFORT_FOR_MODELS = 1000, 200, 0.02
MOST_BIAS, MOST_OVER_RANDOM, MOST_OVER_SOBOL = 0.5, 1.1, 0.85

# The borehole's inputs by their influence. Those that a design lacks stay at mid-range.
BOREHOLE_ORDER = [0, 3, 5, 6, 7, 1, 2, 4]


def borehole(u: Sample) -> Sample:
    inputs = np.full((len(u), 8), 0.5)
    inputs[:, BOREHOLE_ORDER[: u.shape[1]]] = u[:, :8]
    return flow(inputs)


def ishigami(u: Sample) -> Sample:
    """With two factors, its third input is 0."""
    x, y, z = np.pi * (2 * np.column_stack([u, np.full(len(u), 0.5)])[:, :3].T - 1)
    return np.asarray(np.sin(x) * (1 + 0.1 * z**4) + 7 * np.sin(y) ** 2)


def outputs(u: Sample) -> Sample:
    """A column for each function of `known`."""
    z, d = special.ndtri(u), u.shape[1]
    total, squares = z.sum(1) / np.sqrt(d), (z**2).sum(1)
    return np.column_stack(
        [
            total > special.ndtri(0.99),
            squares > special.chdtri(d, 0.05),
            np.sqrt(squares),
            z.max(1),
            np.exp(total / 2),
            (z[:, 0] * z[:, 1]) ** 2,
            np.abs(4 * u[:, :5] - 2).prod(1),
            np.exp(-12 / np.sqrt(d) * ((u - 0.5) ** 2).sum(1)),
            ishigami(u),
            borehole(u),
        ]
    )


@cache
def known(d: int) -> dict[str, float]:
    """Each function's mean. u is uniform on 0 to 1, and z is the standard normal made from it."""
    width = np.sqrt(12 / np.sqrt(d))
    largest, _ = integrate.quad(
        lambda z: z * d * stats.norm.pdf(z) * special.ndtr(z) ** (d - 1), -9, 9
    )
    return {
        "P(Σz/√d is in its top 1%)": 0.01,
        "P(Σz² is in its top 5%)": 0.05,
        "√Σz²": stats.chi(d).mean(),
        "The largest z": largest,
        "exp(Σz / 2√d)": np.exp(1 / 8),
        "z₁²z₂²": 1.0,
        "Π abs(4u − 2), of five factors": 1.0,
        "exp(−12 Σ(u − ½)² / √d)": (np.sqrt(np.pi) * special.erf(width / 2) / width) ** d,
        "Ishigami": 3.5,
        "Borehole": borehole(sobol(2**20, min(d, 8), 0)).mean(),
    }


@dataclass(frozen=True)
class Accuracy:
    """For each function."""

    bias: Sample
    """In standard deviations over the seeds."""
    error: Sample
    """The root mean square."""

    @classmethod
    def of(cls, designs: list[Sample]) -> "Accuracy":
        truth = list(known(designs[0].shape[1]).values())
        errors = np.array([outputs(design).mean(0) for design in designs]) - truth
        with np.errstate(divide="ignore", invalid="ignore"):
            return cls(errors.mean(0) / errors.std(0), np.sqrt((errors**2).mean(0)))


def made(make: Callable[[int], Sample], scope: Scope, seeds: int = SEEDS) -> list[Sample]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(make, scope.seeds(seeds)))


@cache
def of_peers(scope: Scope, runs: int, factors: int) -> list[Accuracy]:
    seeds = scope.seeds(4 * SEEDS)
    return [Accuracy.of([make(runs, factors, s) for s in seeds]) for make in (scipy_plain, sobol)]


def judged(value: float, most: float | None) -> str:
    return f"{value:.2f}" + (", missed" if most is not None and value > most else "")


def summary(scope: Scope, name: str, designs: list[Sample], *aims: float) -> list[str]:
    accuracy, (plain, points) = Accuracy.of(designs), of_peers(scope, *designs[0].shape)
    values = [
        np.abs(accuracy.bias).max(),
        (accuracy.error / plain.error).max(),
        stats.gmean(accuracy.error / points.error),
    ]
    return [name, *map(judged, values, [*aims, None, None, None])]


def staged(seed: int) -> Sample:
    return np.asarray(latin.extend(np.empty((0, 5)), STAGES, rng=seed, optimize=True).sample)


def grown(seed: int) -> Sample:
    first = ours(40, 5, seed, "wraparound", 1.0)
    return np.asarray(latin.extend(first, 80, rng=seed, optimize=True).sample)


def tables(scope: Scope) -> str:
    def searched(size: tuple[int, int]) -> list[Sample]:
        return made(partial(ours, *size, criterion="wraparound", effort=1.0), scope)

    designs = {size: searched(size) for size in SIZES + OTHER_SIZES}
    columns = {"Function": list(known(5))}
    for runs, factors in SIZES:
        accuracy, (plain, _) = Accuracy.of(designs[runs, factors]), of_peers(scope, runs, factors)
        columns[f"Bias at {runs}×{factors}"] = [f"{bias:+.2f}" for bias in accuracy.bias]
        columns[f"Error at {runs}×{factors}"] = [
            f"{each:.2f}" for each in accuracy.error / plain.error
        ]

    aims = MOST_BIAS, MOST_OVER_RANDOM, MOST_OVER_SOBOL
    rows = [
        summary(scope, "The default, {}×{}".format(*size), designs[size], *aims) for size in designs
    ]
    in_stages = made(staged, scope)
    for size in STAGES:
        first = [design[:size] for design in in_stages]
        rows.append(summary(scope, f"The first {size} of 20,30,50,100 × 5", first, MOST_BIAS))
    rows.append(summary(scope, "40×5 grown to 80", made(grown, scope), MOST_BIAS))
    for criterion in CRITERIA[1:]:
        make = partial(ours, 100, 10, criterion=criterion, effort=EFFORT_FOR_MODELS)
        rows.append(summary(scope, f"`{criterion}`, 100×10", made(make, scope, SEEDS_FOR_MODELS)))
    header = ["Design", "Largest bias", "Largest error over random Latin", "Error over Sobol'"]
    by_function = table(list(columns), map(list, zip(*columns.values(), strict=True)))
    return f"{table(header, rows)}\n\n{by_function}"
