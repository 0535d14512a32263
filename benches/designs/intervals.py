"""How often the intervals of `estimate` hold the truth, their width, and the shares' error."""

import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats
from scipy.stats import qmc

from designs.estimates import judged
from designs.functions import HARD, STANDARD, Function, true_mean
from designs.ours import Sample, Scope
from nrooks import latin
from report import table

SIZES = [(20, 5), (40, 5), (100, 8), (1000, 8)]
NAMED = {function.name: function for function in STANDARD + HARD}
ENGINEERING = [NAMED[name] for name in ("Borehole", "Wing weight", "Piston", "Circuit")]
HEAVY_TAILS = [NAMED[name] for name in ("exp(Σz / 2√d)", "z₁²z₂²")]
PROBABILITIES = [function for name, function in NAMED.items() if name.startswith("P(")]
MEANS = [function for function in STANDARD if function not in PROBABILITIES]
LEAST_COVERAGE, LEAST_WITH_TAILS, MOST_WIDTH, MOST_SHARE_ERROR = 0.93, 0.88, 0.2, 0.05

# Makes a study of a number of runs, a number of factors and a seed.
Maker: TypeAlias = Callable[[int, int, int], latin.Result]


def unit_factors(count: int) -> dict[str, tuple[int, int]]:
    return {f"x{index}": (0, 1) for index in range(count)}


def points_of(study: latin.Result) -> Sample:
    return np.column_stack([cells for name, cells in study.sample.items() if name[0] == "x"])


def new(runs: int, factors: int, seed: int, **options: Any) -> latin.Result:
    return latin.new(runs, factors=unit_factors(factors), rng=seed, **options)


def staged(runs: int, factors: int, seed: int) -> latin.Result:
    return latin.new([runs // 2, runs], factors=unit_factors(factors), rng=seed)


def answers(study: latin.Result, functions: list[Function]) -> latin.Answers:
    """Gives the study a column of results for each function, and estimates their means."""
    points = points_of(study)
    study.sample.update({function.name: function.values(points) for function in functions})
    return latin.estimate(study)


def over_seeds(scope: Scope, count: int, measure: Callable[[int], Any]) -> NDArray[Any]:
    with ThreadPoolExecutor(2) as pool, warnings.catch_warnings(action="ignore"):
        return np.array(list(pool.map(measure, scope.seeds(count))))


def covers(found: latin.Estimate, truth: float) -> bool:
    """A missing interval is never wrong."""
    return found.low is None or found.high is None or found.low <= truth <= found.high


def probability(study: latin.Result, function: Function) -> latin.Estimate:
    """The estimate of an event's probability, which has an interval even if it never happened."""
    study.sample["event"] = function.values(points_of(study))
    return latin.estimate(study, chance="event == 1").chances[0]


def percent(share: float, least: float) -> str:
    return f"{share:.1%}" + (", missed" if share < least else "")


def row(scope: Scope, name: str, make: Maker, runs: int, factors: int) -> list[str]:
    def measure(seed: int) -> list[float]:
        study = make(runs, factors, seed)
        found = {each.name: probability(study, each) for each in PROBABILITIES}
        fitted = answers(study, MEANS + HEAVY_TAILS)
        found |= {each.name: fitted[each.name] for each in MEANS + HEAVY_TAILS}
        covered = [covers(found[each.name], truths[each.name]) for each in functions]
        usual = stats.t.ppf(0.975, runs - 1) / np.sqrt(runs)
        means = [fitted[each.name] for each in MEANS]
        return covered + [(each.high - each.mean) / (usual * each.sd) for each in means]

    functions = MEANS + PROBABILITIES + HEAVY_TAILS
    truths = {function.name: true_mean(function, factors) for function in functions}
    measured = over_seeds(scope, 400, measure).mean(0)
    coverage = dict(zip(functions, measured, strict=False))
    widths = dict(zip(MEANS, measured[len(functions) :], strict=True))
    of_models = [widths[function] for function in ENGINEERING]
    return [
        f"{name}, {runs:,}×{factors}",
        percent(min(coverage[function] for function in MEANS), LEAST_COVERAGE),
        percent(min(coverage[function] for function in PROBABILITIES), LEAST_COVERAGE),
        percent(min(coverage[function] for function in HEAVY_TAILS), LEAST_WITH_TAILS),
        *(
            judged(each, MOST_WIDTH if runs >= 40 else None)
            for each in (np.mean(of_models), max(of_models))
        ),
        f"{stats.gmean(list(widths.values())):.2f}",
    ]


@dataclass(frozen=True)
class Special:
    """A kind of study that is not simply Latin, and the distribution that it is about."""

    name: str
    make: Maker
    reshaped: Callable[[Sample], Sample] = np.asarray
    """Turns uniform points into points of that distribution."""
    sizes: tuple[int, ...] = (40,)


def grown(runs: int, factors: int, seed: int) -> latin.Result:
    return latin.extend(new(runs * 3 // 5, factors, seed), runs, rng=seed)


def with_added_factor(runs: int, factors: int, seed: int) -> latin.Result:
    last = f"x{factors - 1}"
    first = new(runs // 2, factors - 1, seed)
    return latin.extend(first, runs * 3 // 2, factors={last: (0, 1)}, was={last: 0.5}, rng=seed)


def crashes(points: Sample) -> NDArray[np.bool_]:
    return np.asarray((points[:, 0] > 0.7) & (points[:, 1] > 0.6))


def succeeding(points: Sample) -> Sample:
    return points[~crashes(points)]


def with_failures(runs: int, factors: int, seed: int) -> latin.Result:
    """A corner of the space fails. Its runs are replaced once, and some of those fail too."""

    def failed(study: latin.Result) -> NDArray[np.bool_]:
        return crashes(points_of(study))

    first = new(runs, factors, seed)
    replaced = latin.extend(first, runs, failed=failed(first), rng=seed)
    lost = int(failed(replaced).sum())
    return latin.extend(replaced, len(replaced.sample["run"]) - lost, failed=failed(replaced))


def later_constraint(runs: int, factors: int, seed: int) -> latin.Result:
    first = new(runs, factors, seed)
    return latin.extend(first, runs, where="x0 < 0.7 or x1 < 0.6", outside="keep", rng=seed)


def correlated(points: Sample) -> Sample:
    """Gives the first two factors a rank correlation of 0.6, by a normal copula."""
    pearson = 2 * np.sin(np.pi * 0.6 / 6)
    first, second = special.ndtri(points[:, :2]).T
    mixed = special.ndtr(pearson * first + np.sqrt(1 - pearson**2) * second)
    return np.column_stack([points[:, 0], mixed, points[:, 2:]])


def mixture(points: Sample) -> Sample:
    inside: Sample = points[points[:, :2].sum(1) <= 1]
    inside[:, 2] = 1 - inside[:, :2].sum(1)
    return inside


SPECIAL = [
    Special("Grown to a size that is not Latin", grown),
    Special("Centred", partial(new, centered=True)),
    Special("With an added factor", with_added_factor),
    Special("With a correlation", partial(new, correlation={("x0", "x1"): 0.6}), correlated),
    Special(
        "Within `a + b + c + d <= 1`",
        partial(new, where="x0 + x1 + x2 + x3 <= 1"),
        lambda points: points[points[:, :4].sum(1) <= 1],
    ),
    Special("A mixture", partial(new, where="x0 + x1 + x2 == 1"), mixture),
    Special("With a corner that fails", with_failures, succeeding, (40, 1000)),
    Special("With a later constraint", later_constraint, succeeding, (40, 400)),
]


def special_row(scope: Scope, kind: Special, runs: int, factors: int = 5) -> list[str]:
    uniform = qmc.Sobol(factors, bits=52, rng=0).random(2 ** (14 if scope.is_tiny else 23))
    points = kind.reshaped(uniform)
    truths = [float(function.values(points).mean()) for function in MEANS]
    # With failed runs, a probability is still about the whole space.
    of_events = uniform if kind.make is with_failures else points
    truths += [float(function.values(of_events).mean()) for function in PROBABILITIES]

    def measure(seed: int) -> list[bool]:
        study = kind.make(runs, factors, seed)
        chances = [probability(study, function) for function in PROBABILITIES]
        fitted = answers(study, MEANS)
        found = [fitted[function.name] for function in MEANS] + chances
        return [*map(covers, found, truths), chances[0].low is not None]

    *coverage, given = over_seeds(scope, 100, measure).mean(0)
    least = [min(coverage[: len(MEANS)]), min(coverage[len(MEANS) :])]
    return [
        f"{kind.name}, {runs:,}×{factors}",
        *(percent(each, LEAST_COVERAGE) for each in least),
        f"{given:.0%}",
    ]


@cache
def known_shares(function: Function, factors: int) -> Sample:
    """The first-order Sobol' indices, by SciPy's estimator on a quarter of a million points."""
    indices = stats.sobol_indices(
        func=lambda points: function.values(points.T),
        n=2**18,
        dists=[stats.uniform()] * factors,
        rng=0,
    )
    return np.asarray(indices.first_order)


def share_row(scope: Scope, name: str, factors: int) -> list[str]:
    known = known_shares(NAMED[name], factors)

    def worst_error(seed: int) -> float:
        shares = answers(new(100, factors, seed), [NAMED[name]])[name].shares
        return float(np.abs(list(shares.values()) - known).max()) if shares else np.inf

    errors = over_seeds(scope, 400, worst_error)
    within = f"{(errors <= MOST_SHARE_ERROR).mean():.1%}"
    return [f"{name}, 100×{factors}", f"{np.median(errors):.4f}", f"{errors.max():.4f}", within]


def seconds(runs: int) -> str:
    study = new(runs, 10, 0)
    start = time.perf_counter()
    answers(study, [NAMED["Wing weight"]])
    return f"{time.perf_counter() - start:.2f}"


def tables(scope: Scope) -> str:
    makers: dict[str, Maker] = {
        "Default": new,
        "In two stages": staged,
        "Random Latin": partial(new, criterion="none"),
    }
    rows = [row(scope, name, make, *size) for name, make in makers.items() for size in SIZES]
    header = ["Design", "Means", "Probabilities", "Heavy tails", "Width", "Widest", "All"]
    special_rows = [special_row(scope, kind, runs) for kind in SPECIAL for runs in kind.sizes]
    share_rows = [share_row(scope, "Ishigami", 3), share_row(scope, "Wing weight", 10)]
    sizes = [100, 1000] if scope.is_tiny else [100, 1000, 10_000, 100_000, 1_000_000]
    return "\n\n".join(
        [
            table(header, rows),
            table(["Study", "Means", "Probabilities", "Gets an interval"], special_rows),
            table(["Shares", "Median error", "Largest", "Within 0.05"], share_rows),
            table(
                ["Runs of 10 factors", *map("{:,}".format, sizes)],
                [["Seconds", *map(seconds, sizes)]],
            ),
        ]
    )
