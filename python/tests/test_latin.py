import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.stats import qmc

import nrooks
from nrooks import latin

BOUNDS = {"l_bounds": [-20, 1e-4, 0], "u_bounds": [40, 0.1, 1], "log": [False, True, False]}


def in_units(unit):
    return np.column_stack([unit[:, 0] * 60 - 20, 1e-4 * 1000 ** unit[:, 1], unit[:, 2]])


def to_unit(sample):
    return np.column_stack(
        [(sample[:, 0] + 20) / 60, np.log10(sample[:, 1] / 1e-4) / 3, sample[:, 2]]
    )


def is_latin(unit):
    return (np.arange(len(unit)) == np.sort(np.floor(unit * len(unit)), axis=0).T).all()


@pytest.mark.parametrize("scramble", [True, False])
@pytest.mark.parametrize("runs", [1, 7, 20, 333])
def test_scipys_designs_pass_and_double(runs, scramble):
    unit = qmc.LatinHypercube(3, scramble=scramble, rng=runs).random(runs)
    sample = in_units(unit)
    sample.flags.writeable = False
    report = latin.check(sample, **BOUNDS)
    assert report.is_latin
    assert report.discrepancy == pytest.approx(qmc.discrepancy(unit), rel=1e-6)
    assert np.array_equal(latin.repair(sample, **BOUNDS), sample)

    result = latin.extend(sample, 2 * runs, **BOUNDS)
    assert np.array_equal(result.sample[:runs], sample)
    assert result.is_latin
    assert latin.check(result.sample, **BOUNDS)
    assert is_latin(latin.extend(unit, 2 * runs).sample)


def test_the_report_agrees_with_a_histogram():
    sample = np.random.default_rng(0).random((30, 4))
    report = latin.check(pd.DataFrame(sample), strata=45)
    assert not report
    for factor, strata in enumerate(np.floor(sample * 45).astype(int).T):
        counts = np.bincount(strata, minlength=45)
        assert report.share_filled[factor] == np.mean(counts > 0)
        assert report.empty_strata[factor] == np.flatnonzero(counts == 0).tolist()
        crowded = np.flatnonzero(counts > 1)
        assert report.clashes[factor] == [np.flatnonzero(strata == s).tolist() for s in crowded]


def test_rounding_is_forgiven_only_as_far_as_told():
    rounded = qmc.LatinHypercube(5, rng=0).random(199).round(3)
    assert not latin.check(rounded)
    assert latin.check(rounded, atol=0.0005)
    thirds = np.array([[1 / 3], [0.5], [0.9]])
    assert latin.check(thirds.astype(np.float32)).rests_on_rounding
    assert not latin.check(thirds.astype(np.float32).astype(float))


def test_results_from_float32_pass_check():
    assert latin.check(latin.extend(np.float32([[0.7], [0.65]]), 10).sample)
    tenths = np.float32([0.7, 0.65, 0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.85, 0.95])[:, None]
    assert is_latin(latin.repair(tenths))
    assert latin.repair(np.float32([[0.1]]), u_bounds=0.1).tolist() == [[0.1]]


def test_repair_costs_what_an_assignment_solver_finds():
    unit = np.random.default_rng(1).beta(2, 5, (80, 3))
    repaired = to_unit(latin.repair(in_units(unit), **BOUNDS))
    assert is_latin(repaired)
    for old, new in zip(unit.T, repaired.T, strict=True):
        costs = abs(old[:, None] - old[:, None].clip(np.arange(80) / 80, np.arange(1, 81) / 80))
        assert abs(old - new).sum() == pytest.approx(costs[linear_sum_assignment(costs)].sum())
    ranks = unit.argsort(axis=0).argsort(axis=0)
    assert latin.repair(unit, centered=True) == pytest.approx((ranks + 0.5) / 80)


def test_a_clash_warns_unless_it_is_strict():
    sample = qmc.LatinHypercube(5, rng=2).random(20)
    with pytest.warns(latin.NotLatinWarning):
        assert not latin.extend(sample, 30).is_latin
    result = latin.extend(sample, 30, strict=True)
    kept = np.delete(sample, result.dropped, axis=0)
    assert np.array_equal(result.sample[: len(kept)], kept)
    assert len(kept) < 20
    assert is_latin(result.sample)


def test_optimize_lowers_scipys_discrepancy():
    sample = qmc.LatinHypercube(4, rng=3).random(20)
    plain, even = (
        [latin.extend(sample, 40, rng=seed, optimize=flag).sample for seed in range(20)]
        for flag in (False, True)
    )
    assert all(map(is_latin, even))
    assert sum(map(qmc.discrepancy, even)) < 0.6 * sum(map(qmc.discrepancy, plain))


def test_rng():
    def fresh(rng):
        return latin.extend(np.empty((0, 2)), 9, rng=rng).sample.tolist()

    generator = np.random.default_rng(4)
    assert fresh(4) == fresh(4) != fresh(5)
    assert fresh(np.random.default_rng(4)) == fresh(generator) != fresh(generator)
    assert fresh(None) != fresh(None)


@pytest.mark.parametrize(
    ("sample", "options", "error", "message"),
    [
        ([[0.5, 1.5]], {}, nrooks.Error, "row 0, column 1: `1.5` is outside"),
        ([[np.nan]], {}, nrooks.Error, "row 0, column 0: the cell is empty"),
        ([[10**400]], {}, nrooks.Error, "not a finite number"),
        ([0.5], {}, nrooks.Error, "shape"),
        ([[]], {}, nrooks.Error, "no factors"),
        ([[0.5]], {"log": True}, nrooks.Error, "above 0"),
        ([[0.5]], {"l_bounds": [0, 0]}, nrooks.Error, "l_bounds"),
        ([[0.5]], {"l_bounds": 1}, nrooks.Error, "lower first"),
        ([[0.5]], {"atol": -1}, nrooks.Error, "tolerance"),
        ([[0.5]], {"rng": -1}, nrooks.Error, "rng"),
        ([[0.5]] * 3, {}, nrooks.Error, "below the 3 runs"),
        ([[0.5]], {"n_total": 10**8}, nrooks.Error, "limit"),
        ([[0.5]], {"n_total": -1}, nrooks.Error, "n_total"),
        ([[0.5]], {"n_total": 2.0}, TypeError, "n_total"),
        ([[0.5]], {"log": "yes"}, TypeError, "log"),
        ([[0.5]], {"strict": "no"}, TypeError, "strict"),
        ([["0.5"]], {}, TypeError, "real numbers"),
    ],
)
def test_bad_input(sample, options, error, message):
    with pytest.raises(error, match=message):
        latin.extend(sample, **{"n_total": 2} | options)
