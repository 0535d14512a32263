"""`where=`, against SciPy's distributions and the command."""

import os
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nrooks
from nrooks import latin

SHARES = {"a": (0, 1), "b": (0, 1), "c": (0, 1)}


def test_a_result_remembers_its_constraints_and_is_latin_on_the_true_marginal():
    study = latin.new(20, factors=SHARES, where=["a + b + c <= 1"], rng=0)
    grown = latin.extend(study, 40, failed=[3, 4], rng=0)
    frame = pd.DataFrame(grown.sample)
    assert len(frame) == 42
    assert (frame[["a", "b", "c"]].sum(axis=1) <= 1).all()
    assert grown.is_latin
    assert latin.check(grown).is_latin
    shares = np.sort(stats.beta(1, 3).cdf(frame["a"][~frame["run"].isin([3, 4])]))
    assert np.abs(shares - (np.arange(40) + 0.5) / 40).max() < 0.5 / 40 + 1e-3


def test_a_tail_of_one_of_scipys_distributions_is_cut_into_equally_likely_strata():
    load = stats.gumbel_r(50, 5)
    study = latin.new(30, factors={"load": load, "b": (0, 1)}, where="load > 100", rng=0)
    shares = np.sort(1 - load.sf(study["load"]) / load.sf(100))
    assert np.abs(shares - (np.arange(30) + 0.5) / 30).max() < 0.5 / 30 + 3e-3


def test_python_and_the_command_make_the_same_runs_and_share_a_record(tmp_path):
    flags = ["--factor=a=0:1", "--factor=b=0:1", "--factor=c=0:1", "--where=a + b + c == 1"]
    command = [os.environ["NROOKS"], "latin"]
    subprocess.run([*command, "new", *flags, "--runs=10", "-o", "s.csv"], cwd=tmp_path, check=True)
    made = latin.new(10, factors=SHARES, where=["a + b + c == 1"], rng=0)
    printed = pd.read_csv(tmp_path / "s.csv")
    assert np.allclose(pd.DataFrame(made), printed, 0, 1e-15)

    latin.extend(tmp_path / "s.csv", 20, rng=0).save(tmp_path / "s.csv")
    subprocess.run([*command, "check", "s.csv"], cwd=tmp_path, check=True)
    assert np.allclose(pd.read_csv(tmp_path / "s.csv")[["a", "b", "c"]].sum(axis=1), 1, 0, 1e-14)


def test_an_arrays_factors_go_by_their_indices_and_float32_stays_inside():
    where = ["`0` + `1` <= 1"]
    sample = latin.extend(np.empty((0, 2)), 20, where=where, rng=0).sample.astype(np.float32)
    grown = latin.extend(sample, 40, where=where, rng=0).sample
    assert grown.dtype == np.float32
    assert (grown.astype(np.float64).sum(axis=1) <= 1).all()
    assert latin.check(grown, where=where).is_latin
    assert not latin.check(grown, where=["`0` + `1` <= 0.9"]).is_latin


def test_select_passes_over_the_rows_that_break_a_constraint():
    pool = pd.DataFrame(np.random.default_rng(0).random((400, 2)), columns=["a", "b"])
    chosen = latin.select(pool, 15, where=["a < b"], rng=0).sample
    assert len(chosen.query("a < b")) == 15


def test_a_mistake_is_pointed_at():
    with pytest.raises(nrooks.Error, match=r"no factor is named `d`(.|\n)*\| a < d\n   \|     \^"):
        latin.new(5, factors=SHARES, where=["a < d"])
    with pytest.raises(TypeError, match="where must be a list of strings"):
        latin.new(5, factors=SHARES, where=[lambda run: True])
