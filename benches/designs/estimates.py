"""How truly a design estimates: the bias and the error of its runs' mean, over many seeds."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from typing import TypeAlias

import numpy as np
from scipy import stats

from designs.functions import HARD, STANDARD, true_mean
from designs.ours import CRITERIA, Criterion, Sample, Scope, ours
from designs.peers import scipy_plain, sobol
from nrooks import latin
from report import start_plot, table

FUNCTIONS = STANDARD + HARD

# Makes the design of a number of runs, a number of factors and a seed.
Maker: TypeAlias = Callable[[int, int, int], Sample]

# For each number of runs, the numbers of factors to try, and the most error over Sobol' points.
SIZES: dict[int, tuple[list[int], float | None]] = {
    20: ([5], None),
    32: ([4, 8], 0.85),
    64: ([4, 8], 0.85),
    100: ([2, 8], 0.5),
    120: ([8], None),
    300: ([8], None),
    1000: ([8], 0.5),
    10_000: ([8], 0.5),
    **dict.fromkeys([256, 1024, 4096, 16_384], ([4, 8, 10], 0.7)),
}
MOST_BIAS, MOST_OVER_RANDOM, MOST_OVER_SOBOL = 0.5, 1.1, 2.5
EFFORT_FOR_MODELS = 0.02

# A lattice can get a smooth function almost exactly right. So that one such function does not
# decide a geometric mean, no ratio of errors counts as less than this.
LEAST_RATIO = 0.1

PLOTTED_RUNS, PLOTTED_FACTORS = [2**power for power in range(4, 15)], 8
PLOTTED = ["Wing weight", "Piston", "Genz: discontinuous", "P(a weighted Σz is in its top 5%)"]


@dataclass(frozen=True)
class Accuracy:
    """Of one kind of design, with an entry for each function."""

    bias: Sample
    """In standard deviations over the seeds."""
    error: Sample
    """The root mean square."""
    shuffled_error: Sample
    """The same for the standard functions, if the design's factors come in a random order."""


def seeds(scope: Scope, runs: int) -> range:
    return scope.seeds(400 if runs <= 256 else 100)


@cache
def accuracy(scope: Scope, make: Maker, runs: int, factors: int) -> Accuracy:
    truth = np.array([true_mean(function, factors) for function in FUNCTIONS])

    def errors(seed: int) -> tuple[Sample, Sample]:
        design = make(runs, factors, seed)
        shuffled = np.random.default_rng(seed).permutation(design, axis=1)
        means = [function.values(design).mean() for function in FUNCTIONS]
        shuffled_means = [function.values(shuffled).mean() for function in STANDARD]
        return means - truth, shuffled_means - truth[: len(STANDARD)]

    with ThreadPoolExecutor(2) as pool:
        ordered, shuffled = map(np.array, zip(*pool.map(errors, seeds(scope, runs)), strict=True))
    with np.errstate(divide="ignore", invalid="ignore"):
        bias = ordered.mean(0) / ordered.std(0)
    return Accuracy(bias, np.sqrt((ordered**2).mean(0)), np.sqrt((shuffled**2).mean(0)))


def default(runs: int, factors: int, seed: int) -> Sample:
    return ours(runs, factors, seed, "wraparound", 1.0)


def in_stages(sizes: list[int], runs: int, factors: int, seed: int) -> Sample:
    return np.asarray(latin.extend(np.empty((0, factors)), sizes, rng=seed).sample[:runs])


def doubled(runs: int, factors: int, seed: int) -> Sample:
    return np.asarray(latin.extend(default(runs // 2, factors, seed), runs, rng=seed).sample)


def judged(value: float, most: float | None) -> str:
    return f"{value:.2f}" + (", missed" if most is not None and value > most else "")


def mean_ratio(errors: Sample, others: Sample) -> float:
    return float(stats.gmean(np.maximum(errors / others, LEAST_RATIO)))


@dataclass(frozen=True)
class Case:
    name: str
    make: Maker
    runs: int
    factors: int
    aim: float | None = None
    """The most error over Sobol' points on the standard functions."""
    is_default: bool = True

    def row(self, scope: Scope) -> list[str]:
        own, plain, points = (
            accuracy(scope, make, self.runs, self.factors)
            for make in (self.make, scipy_plain, sobol)
        )
        standard, hard = slice(len(STANDARD)), slice(len(STANDARD), None)
        most_over_sobol = MOST_OVER_SOBOL if self.is_default and self.factors <= 10 else None
        return [
            f"{self.name}{self.runs:,}×{self.factors}",
            judged(mean_ratio(own.error[standard], points.error[standard]), self.aim),
            judged(mean_ratio(own.shuffled_error, points.shuffled_error), None),
            judged(mean_ratio(own.error[hard], points.error[hard]), None),
            judged((own.error / points.error).max(), most_over_sobol),
            judged((own.error / plain.error).max(), MOST_OVER_RANDOM if self.is_default else None),
            judged(np.abs(own.bias).max(), MOST_BIAS if self.is_default else None),
        ]


def cases() -> list[Case]:
    def stages(sizes: list[int], factors: int, aim: float | None) -> list[Case]:
        name = f"Of {','.join(map(str, sizes))}: "
        return [Case(name, partial(in_stages, sizes), runs, factors, aim) for runs in sizes]

    def for_models(criterion: Criterion) -> Case:
        make = partial(ours, criterion=criterion, effort=EFFORT_FOR_MODELS)
        return Case(f"`{criterion}`, ", make, 100, 8, is_default=False)

    return [
        *(
            Case("", default, runs, factors, aim)
            for runs, (all_factors, aim) in sorted(SIZES.items())
            for factors in all_factors
        ),
        Case("", default, 1024, 20, 1),
        *stages([128, 256, 512], 8, 1),
        *stages([100, 10_000], 8, None),
        Case("256 grown to ", doubled, 512, 8, 1),
        *stages([20, 30, 50, 100], 5, None),
        Case("40 grown to ", doubled, 80, 5),
        *map(for_models, CRITERIA[1:]),
    ]


def unevenness(design: Sample) -> float:
    """Pearson's χ² of the least evenly covered pair of factors, on a grid of 10×10 cells."""
    cells, due = (10 * design.T).astype(int), len(design) / 100
    counts = (np.bincount(10 * a + b, minlength=100) for a, b in combinations(cells, 2))
    return max(float(((each - due) ** 2).sum() / due) for each in counts)


def coverage(scope: Scope) -> str:
    def median_and_worst(make: Maker, size: tuple[int, int]) -> str:
        found = [unevenness(make(*size, seed)) for seed in scope.seeds(30)]
        return f"{np.median(found):.0f}, {max(found):.0f}"

    sizes = [(64, 8), (100, 10), (1024, 20), (10_000, 40), (10_000, 100)]
    rows = [
        [name, *(median_and_worst(make, size) for size in sizes)]
        for name, make in {"The default": default, "Random Latin": scipy_plain}.items()
    ]
    names = [f"{runs:,}×{factors}" for runs, factors in sizes]
    return table(["χ² of the worst pair: median, worst seed", *names], rows)


def plot(scope: Scope, path: Path) -> None:
    makers = {
        "random Latin": (scipy_plain, "#5d6672", "s:"),
        "scrambled Sobol'": (sobol, "#d55e00", "v:"),
        "nrooks": (default, "#0a66a8", "o-"),
    }
    names = [function.name for function in FUNCTIONS]
    picture, panels = start_plot(2, 2, figsize=(8.6, 6.2), sharex=True)
    for name, axes in zip(PLOTTED, panels.flat, strict=True):
        index = names.index(name)
        truth = abs(true_mean(FUNCTIONS[index], PLOTTED_FACTORS))
        for label, (make, color, style) in makers.items():
            found = [accuracy(scope, make, runs, PLOTTED_FACTORS) for runs in PLOTTED_RUNS]
            errors = [each.error[index] / truth for each in found]
            axes.loglog(PLOTTED_RUNS, errors, style, color=color, label=label, markersize=4)
        axes.set_title(name, fontsize="medium")
        axes.set_xticks(PLOTTED_RUNS[::2], [f"{runs:,}" for runs in PLOTTED_RUNS[::2]])
        axes.tick_params(which="minor", bottom=False, labelleft=False)
        axes.grid(color="#e6e2d8")
    picture.supxlabel(f"runs of {PLOTTED_FACTORS} factors", fontsize="medium")
    picture.supylabel("error of the mean, as a fraction of the mean", fontsize="medium")
    legend = panels[0, 0].get_legend_handles_labels()
    picture.legend(*legend, loc="outside upper center", ncols=3, frameon=False)
    picture.savefig(path, metadata={"Date": None, "Creator": None})


def tables(scope: Scope) -> str:
    header = ["Design", "Standard", "Shuffled", "Hard", "Worst", "Worst over random", "Bias"]
    errors = table(header, (case.row(scope) for case in cases()))
    if scope.plots:
        plot(scope, scope.plots / "estimates.svg")
    return f"{errors}\n\n{coverage(scope)}"
