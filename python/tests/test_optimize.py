"""The criteria and their measures, against SciPy and plain formulas."""

import itertools
import os
import subprocess
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import qmc, spearmanr

import nrooks
from nrooks import latin

FACTORS = {"a": (0, 1), "b": (0, 1), "c": (0, 1)}


def maxpro(gaps):
    return np.mean(1 / np.prod(gaps**2, axis=1)) ** (1 / gaps.shape[1])


def gaps_of(sample):
    return np.array([abs(a - b) for a, b in itertools.combinations(sample, 2)])


@pytest.mark.parametrize(("runs", "factors"), [(3, 3), (17, 4), (70, 12)])
def test_the_measures_are_scipys(runs, factors):
    sample = np.random.default_rng(runs).random((runs, factors))
    report = latin.check(sample)
    assert report.discrepancy == pytest.approx(qmc.discrepancy(sample))
    assert report.wraparound == pytest.approx(qmc.discrepancy(sample, method="WD"))
    assert report.least_distance == pytest.approx(pdist(sample).min())
    assert report.maxpro == pytest.approx(maxpro(gaps_of(sample)))
    correlations = spearmanr(sample).statistic - np.eye(factors)
    assert report.largest_correlation == pytest.approx(abs(correlations).max())


def test_categories_are_only_the_same_or_different():
    rng = np.random.default_rng(0)
    table = {"x": rng.random(20), "k": rng.integers(1, 5, 20), "c": rng.choice(list("pqr"), 20)}
    reports = [
        latin.check(table, factors={"x": (0, 1), "k": "1:4:int", "c": list(order)})
        for order in ("pqr", "qrp")
    ]
    places = np.column_stack([table["x"], (table["k"] - 0.5) / 4, list(map(ord, table["c"]))])
    gaps = np.minimum(gaps_of(places), 1)
    for report in reports:
        assert report.discrepancy == pytest.approx(reports[0].discrepancy)
        assert report.least_distance == pytest.approx(np.linalg.norm(gaps, axis=1).min())
        assert report.maxpro == pytest.approx(maxpro(gaps + np.array([0, 1 / 4, 1 / 3])))
        assert report.largest_correlation == pytest.approx(abs(spearmanr(places[:, :2]).statistic))
    balanced = {"c": list("ppqq"), "d": list("pqpq")}
    full = latin.check(balanced, factors={"c": ["p", "q"], "d": ["p", "q"]})
    assert full.discrepancy == pytest.approx(0, abs=1e-12)


def test_a_random_design_has_what_scipys_random_designs_have():
    reports = [latin.check(qmc.LatinHypercube(6, rng=seed).random(40)) for seed in range(200)]
    for name, value in reports[0].random.items():
        low, high = np.quantile([getattr(report, name) for report in reports], [0.2, 0.8])
        assert low < value < high, name


def test_a_search_beats_scipys():
    theirs = qmc.LatinHypercube(5, optimization="random-cd", rng=0).random(30)
    ours = latin.extend(np.empty((0, 5)), 30, rng=0, criterion="discrepancy", effort=0.01).sample
    assert qmc.discrepancy(ours) < qmc.discrepancy(theirs)
    usual = latin.extend(np.empty((0, 5)), 30, rng=0, optimize=True).sample
    assert qmc.discrepancy(usual, method="WD") < qmc.discrepancy(theirs, method="WD")


@pytest.mark.parametrize(
    "criterion", ["wraparound", "discrepancy", "maximin", "maxpro", "correlation", "none"]
)
def test_python_and_the_command_make_the_same_design(criterion):
    asked = {"criterion": criterion, "effort": 0.01, "correlation": {("a", "c"): -0.5}}
    made = pd.DataFrame(latin.new(15, factors=FACTORS, rng=4, **asked))
    flags = f"--runs 15 --seed 4 --criterion {criterion} --effort 0.01 --correlation a,c=-0.5"
    factors = [f"--factor={name}=0:1" for name in FACTORS]
    command = [os.environ["NROOKS"], "latin", "new", *flags.split(), *factors]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert np.loadtxt(lines[1:], delimiter=",") == pytest.approx(made.to_numpy(), abs=1e-6)
    assert spearmanr(made["a"], made["c"]).statistic == pytest.approx(-0.5, abs=0.01)


def test_new_searches_by_default():
    def made(**options):
        return pd.DataFrame(latin.new(6, factors=FACTORS, rng=0, **options))

    assert made().equals(made(criterion="wraparound"))
    assert made(optimize=False).equals(made(criterion="none"))
    assert not made().equals(made(criterion="none"))


def test_correlated_old_runs_are_warned_of_in_pythons_words():
    asked = {(0, 1): 0.8}
    old = latin.extend(np.empty((0, 2)), 30, rng=0, correlation=asked).sample
    with pytest.warns(latin.StudyWarning, match=r"use correlation=\{\(0, 1\): 0.80\}"):
        latin.extend(old, 60, rng=0, criterion="none")
    with pytest.warns(latin.StudyWarning, match=r"keep it.*correlation=\{\(0, 1\): 0.00\}"):
        latin.extend(old, 60, rng=0, effort=0.01)
    with warnings.catch_warnings(action="error"):
        grown = latin.extend(old, 60, rng=0, effort=0.01, correlation=asked)
    assert grown.correlations == {(0, 1): pytest.approx(spearmanr(grown.sample).statistic)}
    assert spearmanr(grown.new).statistic == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize(
    ("options", "error", "part"),
    [
        ({"criterion": "best"}, nrooks.Error, "maximin"),
        ({"criterion": 3}, TypeError, "criterion"),
        ({"effort": 0}, nrooks.Error, "effort"),
        ({"effort": "much"}, TypeError, "effort"),
        ({"correlation": 0.5}, TypeError, "dict"),
        ({"correlation": {"ab": 0.5}}, TypeError, "dict"),
        ({"correlation": {("a", "z"): 0.5}}, nrooks.Error, "no factor is named `z`"),
    ],
)
def test_unsound_options_are_refused(options, error, part):
    with pytest.raises(error, match=part):
        latin.new(5, factors=FACTORS, **options)


def test_the_default_does_not_make_a_tail_look_rarer():
    factors = dict.fromkeys("abcde", "normal:0:1")
    designs = [pd.DataFrame(latin.new(40, factors=factors, rng=s, effort=0.1)) for s in range(100)]
    squares = np.array([(design[list(factors)] ** 2).sum(axis=1) for design in designs])
    assert (squares > 11.07).mean() == pytest.approx(0.05, abs=0.01)


def test_the_default_estimates_better_than_sobol_points_at_a_power_of_two():
    weights = 1 / np.arange(1, 7)
    truth = np.prod(np.expm1(weights) / weights)

    def error(make):
        means = [np.exp(make(seed) @ weights).mean() for seed in range(20)]
        return np.sqrt(np.mean((np.array(means) - truth) ** 2))

    ours = error(lambda seed: latin.extend(np.empty((0, 6)), 1024, rng=seed).sample)
    assert ours < 0.5 * error(lambda seed: qmc.Sobol(6, rng=seed).random(1024))


def test_extend_searches_unless_told_not_to():
    old = qmc.LatinHypercube(3, rng=0).random(20)
    searched, plain = (latin.extend(old, 60, rng=0, optimize=each) for each in (None, False))
    assert (searched.sample == latin.extend(old, 60, rng=0, criterion="wraparound").sample).all()
    assert (plain.sample == latin.extend(old, 60, rng=0, criterion="none").sample).all()
    found, by_chance = (latin.check(each.sample).largest_correlation for each in (searched, plain))
    assert found < 0.05 < by_chance
