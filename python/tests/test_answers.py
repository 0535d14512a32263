"""`next`, `fill` and `estimate`, against NumPy, SciPy and the command."""

import dataclasses
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import nrooks
from nrooks import latin

FACTORS = {"a": (0, 1), "b": stats.gumbel_r(1, 2), "m": ["Pd", "Pt"]}
TRUE_MEAN = (np.e - 1) * (1 + 2 * np.euler_gamma) + 0.5


def simulated(batch):
    a, b, m = (np.asarray(batch[name]) for name in "abm")
    return {"run": np.asarray(batch["run"]), "y": np.exp(a) * b + (m == "Pt")}


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_a_study_goes_from_its_plan_to_an_answer_in_any_kind_of_table(kind):
    plan = latin.new([20, 60], factors=FACTORS, columns=["y"], rng=0)
    table = kind({name: cells.tolist() for name, cells in plan.items()})
    study = latin.fill(table, factors=plan)
    sizes = []
    while len((batch := latin.next(study))["run"]):
        sizes.append(len(batch["run"]))
        study = latin.fill(study, kind(simulated(batch)))
    assert sizes == [20, 40]
    assert isinstance(study.sample, kind)
    assert np.isnan(np.asarray(table["y"], float)).all()

    answers = latin.estimate(study, chance="y > 8")
    y, results = answers["y"], np.asarray(study.sample["y"])
    assert [stage.low < TRUE_MEAN < stage.high for stage in y.stages] == [True, True]
    assert [y.mean, y.sd] == pytest.approx([results.mean(), results.std(ddof=1)])
    assert y.quantiles == pytest.approx(np.quantile(results, [0.05, 0.5, 0.95]))
    exact = stats.binomtest(int((results > 8).sum()), 60).proportion_ci()
    assert [answers["y > 8"].low, answers["y > 8"].high] == pytest.approx(list(exact))
    assert str(answers).startswith("y: mean")
    assert answers._repr_html_().startswith('<img alt="The estimate')


def test_many_jobs_fill_one_file_and_the_command_gives_the_same_answers(tmp_path):
    path = tmp_path / "s.csv"
    latin.new(30, factors={"a": (0, 1), "b": (0, 1)}, columns=["y"], rng=0).save(path)
    batch = pd.DataFrame(latin.next(path))

    def job(row):
        latin.fill(path, {"run": row.run, "a": row.a, "y": row.a * row.b})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(job, batch.itertuples()))
    assert pd.read_csv(path)["y"].tolist() == pytest.approx((batch["a"] * batch["b"]).tolist())

    command = [os.environ["NROOKS"], "latin", "estimate", path, "--json"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    assert dataclasses.asdict(latin.estimate(path)) == json.loads(printed)


def test_results_may_be_a_file_or_have_their_ids_in_the_index_and_may_be_words(tmp_path):
    study = latin.new(3, factors={"a": (0, 1)}, columns=["y"], rng=0)
    (tmp_path / "r.csv").write_text("run;y;status\n3;2,5;ok\n")
    by_index = pd.DataFrame({"y": [7.0]}, index=pd.Index([1], name="run"))
    filled = latin.fill(study, tmp_path / "r.csv", by_index)
    assert filled["y"][[0, 2]].tolist() == [7.0, 2.5]
    assert filled["status"][2] == "ok"
    assert latin.next(filled)["run"].tolist() == [2]
    with pytest.raises(nrooks.Error, match="run 1 already has the result `7` under y"):
        latin.fill(filled, {"run": 1, "y": 8})


def test_a_frame_that_is_filled_keeps_its_factors_and_every_kind_of_cell(tmp_path):
    factors = {"a": (0, 1)}
    frame = pd.DataFrame(latin.new(2, factors=factors, rng=0))
    results = {"run": [1, 2], "seed": [2**60 + 1, 5], "tag": ["007", "x"], "ok": [True, False]}
    filled = latin.fill(frame, results, factors=factors)
    assert filled.sample.drop(columns="a").to_dict("list") == results
    filled.save(tmp_path / "s.csv")
    assert latin.check(tmp_path / "s.csv").done == 2
    with pytest.raises(TypeError, match="results must be"):
        latin.fill(filled, [{"run": 1, "y": 2}])


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("columns", [[], ["seed"]])
@pytest.mark.parametrize("seeds", [(5, 2**60 + 1), (2**60 + 1, 5)])
def test_a_large_integer_stays_exact_when_results_come_one_at_a_time(kind, columns, seeds):
    plan = latin.new(3, factors={"a": (0, 1)}, columns=["y", *columns], rng=0)
    study = latin.fill(kind({name: cells.tolist() for name, cells in plan.items()}), factors=plan)
    for run, seed in enumerate(seeds, 1):
        study = latin.fill(study, {"run": run, "y": 1, "seed": seed})
    assert tuple(map(int, list(study.sample["seed"])[:2])) == seeds


def test_intervals_cover_the_truth_and_are_narrower_than_the_usual_ones():
    def found(seed):
        study = latin.new(30, factors=dict.fromkeys("abc", (0, 1)), criterion="none", rng=seed)
        study["smooth"] = np.sin(study["a"] + study["b"] + study["c"])
        study["jump"] = (study["a"] + study["b"] > 1) * study["c"]
        return latin.estimate(study)

    answers = list(map(found, range(60)))
    truths = {"smooth": ((np.exp(1j) - 1) ** 3 / 1j**3).imag, "jump": 0.25}
    for name, truth in truths.items():
        assert sum(each[name].low < truth < each[name].high for each in answers) >= 56
    reaches = [(each["smooth"].high - each["smooth"].mean) / each["smooth"].sd for each in answers]
    assert np.median(reaches) < 0.75 * stats.t.ppf(0.975, 29) / np.sqrt(30)


def test_no_other_plan_is_saved_over_runs_that_were_given_out():
    first, second = (latin.new(4, factors={"a": (0, 1)}, columns=["y"], rng=rng) for rng in (0, 1))
    first.save("study.csv")
    latin.next("study.csv")
    first.save("study.csv")
    with pytest.raises(nrooks.Error, match="the runs that `next` gave out"):
        second.save("study.csv")
    assert np.allclose(pd.read_csv("study.csv")["a"], first["a"])
    second.save("study.csv", force=True)
    assert np.allclose(pd.read_csv("study.csv")["a"], second["a"])


def test_an_answer_that_was_not_asked_for_is_an_error_that_lists_the_others():
    table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    answers = latin.estimate(table, factors={"a": (0, 1)}, chance="y > 3")
    with pytest.raises(KeyError, match=r"no answer for 'y > 4', only for 'y', 'y > 3'.*chance="):
        answers["y > 4"]
