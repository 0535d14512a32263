"""Test functions with known means. Each takes its factors on 0 to 1, in order of their influence.

The engineering models and Genz's families are as Surjanovic and Bingham list them in the Virtual
Library of Simulation Experiments. If a design has fewer factors than a model has inputs, the least
influential inputs stay at the middle of their ranges. Factors beyond its inputs have no effect.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from scipy import integrate, special, stats
from scipy.stats import qmc

from designs.ours import Sample


@dataclass(frozen=True)
class Function:
    name: str
    values: Callable[[Sample], Sample]
    exact_mean: Callable[[int], float] | None = None
    """The mean for a number of factors, if there is a formula for it."""


@cache
def true_mean(function: Function, factors: int) -> float:
    """The function's mean. With no formula, it is that of about four million Sobol' points."""
    if function.exact_mean:
        return float(function.exact_mean(factors))
    points = qmc.Sobol(min(factors, MOST_INPUTS), bits=52, rng=0)
    return float(np.mean([function.values(points.random(2**17)).mean() for _ in range(32)]))


MOST_INPUTS = 10
"""No function that lacks a formula for its mean has more inputs than this."""


def inputs(u: Sample, *ranges: tuple[float, float]) -> Sample:
    """A row of values for each of a model's inputs, which have these ranges."""
    shares = np.full((len(ranges), len(u)), 0.5)
    shares[: u.shape[1]] = u.T[: len(ranges)]
    lows, highs = np.array(ranges).T[:, :, None]
    return np.asarray(lows + shares * (highs - lows))


def borehole(u: Sample) -> Sample:
    """The flow of water in m³ a year, by Harper and Gupta (1983)."""
    radius, upper_head, lower_head, length, conductivity, reach, upper, lower = inputs(
        u,
        *[(0.05, 0.15), (990, 1110), (700, 820), (1120, 1680)],
        *[(9855, 12045), (100, 50000), (63070, 115600), (63.1, 116)],
    )
    resistance = np.log(reach / radius) * (1 + upper / lower)
    resistance += 2 * length * upper / (radius**2 * conductivity)
    return np.asarray(2 * np.pi * upper * (upper_head - lower_head) / resistance)


def wing_weight(u: Sample) -> Sample:
    """The weight of a light aircraft's wing in pounds, by Forrester, Sóbester and Keane (2008)."""
    load, aspect, thickness, area, gross, paint, taper, sweep, pressure, fuel = inputs(
        u,
        *[(2.5, 6), (6, 10), (0.08, 0.18), (150, 200), (1700, 2500)],
        *[(0.025, 0.08), (0.5, 1), (-10, 10), (16, 45), (220, 300)],
    )
    cosine = np.cos(np.radians(sweep))
    shape = (aspect / cosine**2) ** 0.6 * taper**0.04 * (100 * thickness / cosine) ** -0.3
    loads = fuel**0.0035 * pressure**0.006 * (load * gross) ** 0.49
    return np.asarray(0.036 * area**0.758 * shape * loads + area * paint)


def piston(u: Sample) -> Sample:
    """A piston's cycle time in seconds, by Kenett and Zacks (1998)."""
    area, volume, mass, spring, pressure, gas, ambient = inputs(
        u,
        *[(0.005, 0.02), (0.002, 0.01), (30, 60), (1000, 5000)],
        *[(90000, 110000), (340, 360), (290, 296)],
    )
    force = pressure * area + 19.62 * mass - spring * volume / area
    energy = pressure * volume * ambient / gas
    swept = area / (2 * spring) * (np.sqrt(force**2 + 4 * spring * energy) - force)
    return np.asarray(2 * np.pi * np.sqrt(mass / (spring + area**2 * energy / swept**2)))


def circuit(u: Sample) -> Sample:
    """The midpoint voltage of a push-pull circuit, by Ben-Ari and Steinberg (2007)."""
    base_1, base_2, feedback, collector_1, gain, collector_2 = inputs(
        u, (50, 150), (25, 70), (0.5, 3), (1.2, 2.5), (50, 300), (0.25, 1.2)
    )
    load = gain * (collector_2 + 9)
    base_voltage = 12 * base_2 / (base_1 + base_2)
    weighted = (base_voltage + 0.74) * load + 11.35 * feedback
    return np.asarray((weighted + 0.74 * feedback * load / collector_1) / (load + feedback))


def ishigami(u: Sample) -> Sample:
    """By Ishigami and Homma (1990)."""
    x, y, z = inputs(u, *[(-np.pi, np.pi)] * 3)
    return np.asarray(np.sin(x) * (1 + 0.1 * z**4) + 7 * np.sin(y) ** 2)


def weights(factors: int, total: float) -> Sample:
    """Weights that fall as 1, ½, ⅓ and so on, and sum to `total`."""
    falling = 1 / np.arange(1, factors + 1)
    return np.asarray(total * falling / falling.sum())


def centres(factors: int) -> Sample:
    """Where a function of Genz's has its peak, kink or step in each factor."""
    return np.asarray(0.2 + 0.6 * (np.arange(1, factors + 1) * 0.618 % 1))


def product_of(
    name: str, total: float, part: Callable[[Sample, Sample, Sample], Sample]
) -> Function:
    """A product with one `part(u, weight, centre)` for each factor."""

    def values(u: Sample) -> Sample:
        return np.asarray(part(u, weights(u.shape[1], total), centres(u.shape[1])).prod(1))

    def mean_part(weight: float, centre: float) -> float:
        return float(integrate.quad(part, 0, 1, (weight, centre), points=[centre])[0])

    def mean(factors: int) -> float:
        return float(np.prod(list(map(mean_part, weights(factors, total), centres(factors)))))

    return Function(name, values, mean)


def oscillatory(u: Sample) -> Sample:
    return np.asarray(np.cos(1 + u @ weights(u.shape[1], 9)))


def oscillatory_mean(factors: int) -> float:
    return float(np.cos(1 + 9 / 2) * np.sinc(weights(factors, 9) / (2 * np.pi)).prod())


def corner_peak(u: Sample) -> Sample:
    return np.asarray((1 + u @ weights(u.shape[1], 0.8)) ** -(u.shape[1] + 1))


def corner_peak_mean(factors: int) -> float:
    """A negative power is a mixture of exponentials, whose means are products."""

    def of_rate(rate: float) -> float:
        mean = special.exprel(-rate * weights(factors, 0.8)).prod()
        return float(stats.gamma.pdf(rate, factors + 1) * mean)

    return float(integrate.quad(of_rate, 0, 400, points=[factors], epsabs=0, epsrel=1e-13)[0])


def discontinuous(u: Sample) -> Sample:
    inside = (u[:, :2] < centres(2)).all(1)
    return np.asarray(inside * np.exp(u @ weights(u.shape[1], 4.3)))


def discontinuous_mean(factors: int) -> float:
    rates, ends = weights(factors, 4.3), np.append(centres(2), np.ones(factors - 2))
    return float((np.expm1(rates * ends) / rates).prod())


def normal_sum(u: Sample, *, is_weighted: bool = False) -> Sample:
    """A standard normal variable, which is a sum of one normal variable for each factor."""
    direction = weights(u.shape[1], 1) if is_weighted else np.ones(u.shape[1])
    return np.asarray(special.ndtri(u) @ direction / np.linalg.norm(direction))


def exceeds(values: Callable[[Sample], Sample], limit: float) -> Callable[[Sample], Sample]:
    return lambda u: (values(u) > limit).astype(float)


def squares(u: Sample) -> Sample:
    return np.asarray((special.ndtri(u) ** 2).sum(1))


def largest_normal_mean(factors: int) -> float:
    def weighted(z: float) -> float:
        return float(z * factors * stats.norm.pdf(z) * special.ndtr(z) ** (factors - 1))

    return float(integrate.quad(weighted, -9, 9)[0])


def central_peak_mean(factors: int) -> float:
    width = np.sqrt(12 / np.sqrt(factors))
    return float((np.sqrt(np.pi) * special.erf(width / 2) / width) ** factors)


STANDARD = [
    Function("Borehole", borehole),
    Function("Wing weight", wing_weight),
    Function("Piston", piston),
    Function("Circuit", circuit),
    Function("Ishigami", ishigami, lambda _: 3.5),
    Function("Genz: oscillatory", oscillatory, oscillatory_mean),
    product_of("Genz: product peak", 7.25, lambda u, a, c: 1 / (1 + (a * (u - c)) ** 2)),
    Function("Genz: corner peak", corner_peak, corner_peak_mean),
    product_of("Genz: Gaussian", 7.03, lambda u, a, c: np.exp(-((a * (u - c)) ** 2))),
    product_of("Genz: continuous", 8, lambda u, a, c: np.exp(-a * np.abs(u - c))),
    Function("Genz: discontinuous", discontinuous, discontinuous_mean),
    Function("P(borehole > 140)", exceeds(borehole, 140)),
    Function(
        "P(a weighted Σz is in its top 5%)",
        exceeds(partial(normal_sum, is_weighted=True), special.ndtri(0.95)),
        lambda _: 0.05,
    ),
]
"""Engineering models, Genz's (1984) six families, and two probabilities."""

HARD = [
    Function("P(Σz is in its top 1%)", exceeds(normal_sum, special.ndtri(0.99)), lambda _: 0.01),
    Function(
        "P(Σz² is in its top 5%)",
        lambda u: exceeds(squares, special.chdtri(u.shape[1], 0.05))(u),
        lambda _: 0.05,
    ),
    Function("√Σz²", lambda u: np.sqrt(squares(u)), lambda d: stats.chi(d).mean()),
    Function("The largest z", lambda u: special.ndtri(u).max(1), largest_normal_mean),
    Function("exp(Σz / 2√d)", lambda u: np.exp(normal_sum(u) / 2), lambda _: np.exp(1 / 8)),
    Function("z₁²z₂²", lambda u: (special.ndtri(u[:, :2]) ** 2).prod(1), lambda _: 1),
    Function("Π abs(4u − 2), of five", lambda u: np.abs(4 * u[:, :5] - 2).prod(1), lambda _: 1),
    Function(
        "exp(−12 Σ(u − ½)² / √d)",
        lambda u: np.exp(-12 / np.sqrt(u.shape[1]) * ((u - 0.5) ** 2).sum(1)),
        central_peak_mean,
    ),
]
"""Rare events, heavy tails and symmetric functions, in which many factors matter equally.

Here u is uniform on 0 to 1, z is the standard normal variable made from it, and d is the number of
factors.
"""
