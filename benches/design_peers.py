"""Other optimisers of Latin hypercubes, each at its default effort and at a high one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import egobox
import numpy as np
import openturns as ot
from numpy.typing import NDArray
from scipy.spatial.distance import pdist
from scipy.stats import _qmc, qmc
from smt.sampling_methods import LHS

Sample: TypeAlias = NDArray[np.float64]
Criterion: TypeAlias = Literal["discrepancy", "maximin"]
Maker: TypeAlias = Callable[[int, int, int], Any]
"""From runs, factors and a seed to a design."""


def discrepancy(sample: Sample) -> float:
    return float(qmc.discrepancy(sample))


def least_distance(sample: Sample) -> float:
    return float(pdist(sample).min())


def unit_bounds(factors: int) -> Sample:
    return np.array([[0.0, 1.0]] * factors)


def scipy_plain(runs: int, factors: int, seed: int) -> Sample:
    return np.asarray(qmc.LatinHypercube(factors, rng=seed).random(runs))


def scipy_default(runs: int, factors: int, seed: int) -> Sample:
    return np.asarray(qmc.LatinHypercube(factors, optimization="random-cd", rng=seed).random(runs))


def scipy_high(runs: int, factors: int, seed: int) -> Any:
    """Ten times the steps, and ten times the patience. Only a private function takes those."""
    start, rng = scipy_plain(runs, factors, seed), np.random.default_rng(seed)
    return _qmc._random_cd(start, n_iters=100_000, n_nochange=1000, rng=rng)


def smt_default(runs: int, factors: int, seed: int) -> Any:
    return LHS(xlimits=unit_bounds(factors), criterion="ese", seed=seed)(runs)


def smt_high(runs: int, factors: int, seed: int) -> Any:
    """Five times the rounds. Only a private method takes their number."""
    sampler = LHS(xlimits=unit_bounds(factors), criterion="ese", seed=seed)
    rounds = 5 * min(int(1.5 * factors), 30)
    return sampler._maximinESE(scipy_plain(runs, factors, seed), outer_loop=rounds)


def openturns(measure: Any, profile: Any, runs: int, factors: int, seed: int) -> Any:
    ot.RandomGenerator.SetSeed(seed)
    plain = ot.LHSExperiment(ot.JointDistribution([ot.Uniform(0.0, 1.0)] * factors), runs, True)
    return ot.SimulatedAnnealingLHS(plain, measure, profile).generate()


def cooling(hot: float, cold: float, steps: int) -> Any:
    return ot.GeometricProfile(hot, (cold / hot) ** (1 / steps), steps)


def egobox_default(runs: int, factors: int, seed: int) -> Sample:
    return np.asarray(egobox.lhs(unit_bounds(factors), runs, seed=seed))


def egobox_high(runs: int, factors: int, seed: int) -> Sample:
    """It has no setting for effort, so this is the best of ten."""
    tries = (egobox_default(runs, factors, 10 * seed + each) for each in range(10))
    return max(tries, key=least_distance)


@dataclass(frozen=True)
class Peer:
    name: str
    criterion: Criterion
    default: Maker
    high: Maker


PEERS = [
    Peer("SciPy `random-cd`", "discrepancy", scipy_default, scipy_high),
    Peer(
        "OpenTURNS C2",
        "discrepancy",
        partial(openturns, ot.SpaceFillingC2(), ot.GeometricProfile()),
        partial(openturns, ot.SpaceFillingC2(), cooling(1e-4, 1e-6, 100_000)),
    ),
    Peer("SMT `ese`", "maximin", smt_default, smt_high),
    Peer(
        "OpenTURNS PhiP",
        "maximin",
        partial(openturns, ot.SpaceFillingPhiP(), ot.GeometricProfile()),
        partial(openturns, ot.SpaceFillingPhiP(), cooling(1e-2, 1e-4, 100_000)),
    ),
    Peer("egobox", "maximin", egobox_default, egobox_high),
]
