"""Other optimisers of Latin hypercubes, each at its default effort and at a high one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import egobox
import numpy as np
import openturns as ot
from scipy.stats import _qmc, qmc
from smt.sampling_methods import LHS

from designs.ours import Criterion, Sample, least_distance

Maker: TypeAlias = Callable[[int, int, int], Any]
"""From runs, factors and a seed to a design."""


def unit_bounds(factors: int) -> Sample:
    return np.array([[0.0, 1.0]] * factors)


def scipy_plain(runs: int, factors: int, seed: int) -> Sample:
    return np.asarray(qmc.LatinHypercube(factors, rng=seed).random(runs))


def sobol(runs: int, factors: int, seed: int) -> Sample:
    # SciPy warns of any size that is no power of two, so draw more points than are needed.
    return np.asarray(qmc.Sobol(factors, rng=seed).random_base2((runs - 1).bit_length())[:runs])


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


def openturns_high(measure: Any, hot: float, runs: int, factors: int, seed: int) -> Any:
    """Fifty times the steps, which cool a hundredfold. `hot` was the best start tried at 20 runs,
    and a start that falls with the square of the runs stays near the best at other sizes."""
    steps = 100_000
    profile = ot.GeometricProfile(hot * (20 / runs) ** 2, 0.01 ** (1 / steps), steps)
    return openturns(measure, profile, runs, factors, seed)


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
        partial(openturns_high, ot.SpaceFillingC2(), 1e-3),
    ),
    Peer("SMT `ese`", "maximin", smt_default, smt_high),
    Peer(
        "OpenTURNS PhiP",
        "maximin",
        partial(openturns, ot.SpaceFillingPhiP(), ot.GeometricProfile()),
        partial(openturns_high, ot.SpaceFillingPhiP(), 1e-2),
    ),
    Peer("egobox", "maximin", egobox_default, egobox_high),
]
