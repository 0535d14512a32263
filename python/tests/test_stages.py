"""Designs in stages, and their pictures."""

import copy
import os
import pickle
import subprocess

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import nrooks
from nrooks import latin

FACTORS = {"a": (0, 1), "b": stats.norm(50, 5), "c": ["x", "y", "z"]}
SIZES = [6, 10, 17]


def is_latin(shares, size):
    return (
        np.arange(size) == np.sort(np.floor(np.asarray(shares, np.float64)[:size] * size), axis=0).T
    ).all()


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_a_table_is_made_checked_and_extended_in_stages(kind):
    made = latin.new(SIZES, factors=FACTORS, rng=0, effort=0.01)
    study = kind({name: column.tolist() for name, column in made.items()})
    assert list(made) == ["run", "stage", "a", "b", "c"]
    grown = latin.extend(study, range(34, 69, 34), factors=FACTORS, rng=0).sample
    sizes = [*SIZES, 34, 68]
    assert np.bincount(grown["stage"]).cumsum()[1:].tolist() == sizes
    shares = np.column_stack([grown["a"], FACTORS["b"].cdf(grown["b"])])
    assert all(is_latin(shares, size) for size in sizes)
    assert latin.check(grown, factors=FACTORS, stages=True).stages == dict.fromkeys(sizes, True)
    report = latin.check(grown, factors=FACTORS, stages=[6, 16, 68])
    assert (bool(report), report.stages) == (False, {6: True, 16: False, 68: True})
    assert "stage 2, factor" in report.explain()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_an_array_is_latin_at_each_size(dtype):
    sizes = np.array([1000, 1101, 1503])
    sample = latin.extend(np.empty((0, 4), dtype), sizes, rng=0).sample
    assert all(is_latin(sample, size) for size in sizes)


def test_the_command_makes_the_same_design():
    flags = ["--runs=6,10,17", "--factor=a=0:1", "--factor=b=1:9:int", "--effort=0.01"]
    command = [os.environ["NROOKS"], "latin", "new", *flags]
    rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[1:]
    made = latin.new(SIZES, factors={"a": (0, 1), "b": "1:9:int"}, rng=0, effort=0.01)
    assert np.allclose(np.loadtxt(rows, delimiter=","), pd.DataFrame(made), atol=1e-6)


def test_what_cannot_be_is_refused():
    with pytest.raises(nrooks.Error, match=r"(?s)first that fails is 3.*use the sizes \[4, 8\]"):
        latin.extend([[0.451], [0.549]], [3, 8])
    with pytest.raises(nrooks.Error, match="too long"):
        latin.new(range(1, 10**9), factors=FACTORS)
    with pytest.raises(nrooks.Error, match="at least one"):
        latin.new([], factors=FACTORS)
    with pytest.raises(TypeError):
        latin.new([2.5, 4], factors=FACTORS)
    with pytest.raises(nrooks.Error, match=r"use stages=\[20, 30, 50\]"):
        latin.check([[0.5]], stages=True)


def test_results_draw_themselves_and_still_pickle(tmp_path):
    study = latin.new(SIZES, factors=FACTORS, rng=0, effort=0.01)
    for result in latin.check(study, factors=FACTORS), latin.extend(study, 34, factors=FACTORS):
        svg = result.plot(tmp_path / "a.svg", factors=["c", "a"])
        assert (tmp_path / "a.svg").read_text() == svg
        assert (">stage 3<" in svg, ">z<" in svg, "quantiles" in svg) == (True, True, False)
        assert result._repr_html_().startswith("<img")
        for other in copy.deepcopy(result), pickle.loads(pickle.dumps(result)):
            assert (other.is_latin, other._repr_html_()) == (True, None)
