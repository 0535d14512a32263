"""Failed runs, changed ranges, new factors, and choosing from a pool."""

import os
import subprocess
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest

import nrooks
from nrooks import latin

KINDS = [dict, pd.DataFrame, pl.DataFrame]
FACTORS = {"speed": (10, 20), "passes": "1:6:int", "metal": ["Pd", "Pt", "Ni"]}


def cells(table, name):
    return list(np.asarray(table[name]))


def is_latin(shares):
    return sorted(np.floor(np.asarray(shares) * len(shares))) == list(range(len(shares)))


@pytest.mark.parametrize("kind", KINDS)
def test_one_study_goes_through_every_change(kind):
    made = latin.new([12, 24], factors=FACTORS, rng=1, effort=0.01)
    status = ["FAILED" if run in (3, 7) else "ok" for run in made["run"]]
    study = kind({name: column.tolist() for name, column in made.items()} | {"status": status})
    flags = {"factors": FACTORS, "failed": {"status": "failed"}}

    def step(size, **changes):
        nonlocal study
        flags.update(changes)
        done = len(cells(study, "run"))
        old, study = study, latin.extend(study, size, rng=0, done=done, **flags).sample
        assert isinstance(study, kind)
        for name in made:
            assert cells(study, name)[: len(cells(old, name))] == cells(old, name)
        report = latin.check(study, **flags)
        assert (report.is_latin, report.strata) == (True, size)
        return report

    assert not latin.check(study, **flags)
    assert step(24).uncounted == [2, 6]
    assert (cells(study, "run")[24:], cells(study, "stage")[24:]) == ([25, 26], [1, 1])
    assert latin.check(study, stages=True, **flags).stages == {12: True, 24: True}

    narrow = FACTORS | {"speed": (10, 15)}
    with pytest.raises(nrooks.Error, match=r'(?s)12 of the 26 rows.*outside="keep"'):
        latin.check(study, **flags | {"factors": narrow})
    speeds = np.delete(cells(study, "speed"), step(48, factors=narrow, outside="keep").uncounted)
    assert speeds.max() <= 15

    added = narrow | {"heat": (25, 80), "gas": ["Ar", "He"]}
    step(96, factors=added, was={"heat": 20, "gas": "air"})
    assert (set(cells(study, "heat")[:-48]), set(cells(study, "gas")[:-48])) == ({20}, {"air"})
    assert is_latin((np.array(cells(study, "heat")[-48:]) - 25) / 55)

    pool = latin.new(2000, factors=added, rng=1, criterion="none")
    pool = kind({name: column.tolist() for name, column in pool.items()})
    result = latin.select(pool, 110, keep=study, done=110, rng=0, effort=0.01, **flags)
    assert cells(result.sample, "speed") == cells(study, "speed") + cells(result.new, "speed")
    assert len(set(cells(result.sample, "run"))) == len(cells(study, "run")) + 14
    assert ">failed<" in result.plot()


@pytest.mark.filterwarnings("ignore:[^$]*close to a failed run")
def test_an_array_goes_by_position_or_mask_and_gains_a_column():
    sample = latin.extend(np.empty((0, 2)), 10, rng=0).sample
    mask = np.arange(10) % 4 == 1
    grown = latin.extend(sample, 10, failed=mask, rng=0).sample
    assert (grown == latin.extend(sample, 10, failed=[1, 5, 9], rng=0).sample).all()
    assert all(map(is_latin, np.delete(grown, [1, 5, 9], axis=0).T))
    with pytest.warns(latin.StudyWarning, match=r"(?s)close to a failed run.*n_total=\d"):
        latin.extend(sample, 10, failed=3, rng=0)

    wider = latin.extend(np.float32(sample), 20, was={2: 0.1}, rng=0).sample
    assert (wider.dtype, set(wider[:10, 2])) == (np.float32, {np.float32(0.1)})
    assert is_latin(wider[10:, 2])
    assert latin.check(wider, was={2: 0.1})
    assert latin.check([[0.1], [0.2], [0.3]], failed=[0]).clashes == [[[1, 2]]]


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_earlier_runs_are_filled_in(kind):
    factors, was = {"a": (0, 1), "t": (0, 50)}, {"t": 20}
    table = kind({"a": [0.2, 0.7], "t": [None, None]})
    assert cells(latin.extend(table, 4, factors=factors, was=was).sample, "t")[:2] == [20, 20]
    with pytest.raises(nrooks.Error, match="row 2, column t"):
        latin.check(kind({"a": [0.1, 0.5, 0.9], "t": [None, 3.0, None]}), factors=factors, was=was)


@pytest.mark.parametrize(
    ("nothing", "gap"), [("None", None), ("None", np.nan), ("nan", None), (None, np.nan)]
)
def test_a_category_that_looks_like_a_gap_is_not_filled_in(nothing, gap):
    table = {"a": [0.1, 0.4, 0.6, 0.9], "coat": np.array([gap, gap, nothing, "gold"], object)}
    flags = {"factors": {"a": (0, 1), "coat": [nothing, "gold"]}, "was": {"coat": "tin"}}
    grown = latin.extend(table, 8, rng=0, **flags).sample
    assert cells(grown, "coat")[:4] == ["tin", "tin", nothing, "gold"]


def test_a_wrong_history_is_refused():
    table = {"run": [1, 2], "a": [0.2, 0.7], "m": ["x", "z"]}
    for flags, message in [
        ({"failed": [0]}, "no row is `0`"),
        ({"failed": [True]}, "1 flags for 2 rows"),
        ({"failed": {"status": "x"}}, "no column is named `status`"),
        ({"was": {"t": 1}}, "no factor is named `t`"),
        ({"outside": "drop"}, "outside must be"),
        ({"factors": {"m": ["x", "y"]}}, "(?s)`z` is not a value.*1 of the 2 rows is outside"),
    ]:
        with pytest.raises(nrooks.Error, match=message):
            latin.check(table, **{"factors": {"a": (0, 1)}} | flags)


def test_select_fills_numpys_quantiles_and_agrees_with_the_command():
    rng = np.random.default_rng(0)
    pool = pd.DataFrame(
        {"a": rng.random(6001), "b": rng.random(6001), "c": rng.lognormal(size=6001)}
    )
    pool = pool.query("a + b <= 1")
    with warnings.catch_warnings(action="error"):
        result = latin.select(pool, 70, rng=0, effort=0.1)
    assert result.sample.equals(pool.iloc[result.rows])
    edges = np.quantile(pool, np.linspace(0, 1, 71), axis=0).T
    counts = [
        np.histogram(result.sample[name], borders)[0]
        for name, borders in zip(pool, edges, strict=True)
    ]
    assert result.share_filled == [np.count_nonzero(each) / 70 for each in counts]
    assert min(result.share_filled) >= 0.95

    command = [os.environ["NROOKS"], "latin", "select", "-", "--runs=70", "--effort=0.1"]
    command += [f"--factor={name}" for name in pool]
    said = subprocess.run(command, input=pool.to_csv(), capture_output=True, text=True, check=True)
    assert [int(row.split(",")[0]) for row in said.stdout.split()[1:]] == list(result.sample.index)
    assert latin.select(pool.to_numpy(), 9, factors=[2], effort=0.01).sample.shape == (9, 3)
    assert result._repr_html_().startswith("<img")


def test_failed_runs_are_replaced_with_no_size_given():
    study = latin.new([6, 12], factors={"a": (0, 1), "b": (0, 1), "c": (0, 1)}, rng=0)
    with warnings.catch_warnings(action="ignore", category=latin.StudyWarning):
        mended = latin.extend(study, failed=[2, 9], rng=0)
    assert latin.check(mended, stages=True).stages == {6: True, 12: True}
    with pytest.raises(nrooks.Error, match="no size was given"):
        latin.extend(mended)
