"""A result, or a table with its record, goes on with nothing said twice."""

import os
import pickle
import subprocess

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy
from scipy import stats

import nrooks
from nrooks import latin

FACTORS = {"speed": (10, 15), "passes": "1:3:int", "coat": [None, "wax", True]}
QUICK = {"rng": 0, "effort": 0.001}

pytestmark = pytest.mark.filterwarnings("ignore:(?s).*close to a failed run")


def command(folder, words):
    arguments = [os.environ["NROOKS"], "latin", *words.split()]
    return subprocess.run(arguments, cwd=folder, capture_output=True, text=True, check=False)


def test_a_result_goes_to_the_next_call():
    design = latin.new([6, 12], factors=FACTORS, columns=["y"], **QUICK)
    mended = latin.extend(design, 12, failed=[2, 9], **QUICK)
    adding = {"factors": {"heat": (25, 80)}, "was": {"heat": 20}, "done": 14}
    wider = latin.extend(mended, 24, **adding, **QUICK)
    grown = latin.extend(pickle.loads(pickle.dumps(wider)), 48, **QUICK)
    said = {"factors": FACTORS | {"heat": (25, 80)}, "failed": [2, 9], "was": {"heat": 20}}
    told = latin.extend(wider.sample, 48, **said, **QUICK)
    assert pd.DataFrame(grown.sample).equals(pd.DataFrame(told.sample))
    assert set(grown.new["coat"]) == {None, "wax", True}
    assert latin.check(grown, stages=True).stages == {6: True, 12: True, 24: True, 48: True}


def test_an_array_remembers_its_bounds_and_goes_to_the_command(tmp_path):
    first = latin.extend(np.empty((0, 2)), 6, l_bounds=[10, 1], u_bounds=[20, 9], centered=True)
    second = latin.extend(latin.extend(first, 6, failed=[0]), 18)
    assert second.sample.shape == (19, 2)
    centres = 10 + (np.arange(18) + 0.5) * 10 / 18
    assert np.allclose(np.sort(second.sample[1:, 0]), centres)
    second.save(tmp_path / "s.csv")
    checked = command(tmp_path, "check s.csv --strata 36")
    assert "18 runs, 2 factors" in checked.stdout, checked.stderr
    assert "rounding" not in checked.stdout


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_gets_its_record_as_factors(frame):
    design = latin.new(8, factors={"a": (0, 1), "b": (5, 9)}, **QUICK)
    mended = latin.extend(frame(design), 8, factors=design, failed=[3], **QUICK)
    table = mended.sample
    table = table.sort_values("a") if frame is pd.DataFrame else table.sort("a")
    report = latin.check(table, factors=mended)
    assert report.is_latin
    assert [list(table["run"])[row] for row in report.uncounted] == [3]


def test_old_rows_of_a_file_stay_byte_for_byte(tmp_path):
    path, old = tmp_path / "s.csv", "# lab 4\r\nrun;x;y;lot\r\n1;12,50;3,0;007\r\n2;17,0;;008\r\n"
    path.write_bytes(old.encode())
    result = latin.extend(path, 4, factors={"x": (10, 20)}, **QUICK)
    result.save(path)
    assert path.read_bytes().startswith(old.encode())
    result.sample["y"][1] = 4.25
    result.sample["who"] = ["a;b", None, None, None]
    result.save(path)
    filled = '# lab 4\r\nrun;x;y;lot;who\r\n1;12,50;3,0;007;"a;b"\r\n2;17,0;4,25;008;\r\n'
    assert path.read_bytes().startswith(filled.encode())
    assert "2 of 4 runs done" in command(tmp_path, "check s.csv").stdout


def test_a_file_is_judged_by_its_printed_digits(tmp_path):
    (tmp_path / "s.csv").write_text("x\n0.1\n0.9\n0.667\n")
    assert latin.check(tmp_path / "s.csv").rests_on_rounding


def test_planned_runs_are_asked_about(tmp_path):
    design = latin.new([4, 8], factors={"a": (0, 1)}, columns=["y"], **QUICK)
    design["y"][:4] = 1.5
    report, adding = latin.check(design), {"factors": {"c": (5, 9)}, "was": {"c": 1}, **QUICK}
    assert (report.done, report.next_stage) == (4, 2)
    with pytest.raises(nrooks.Error, match="use done=4"):
        latin.extend(design, 16, **adding)
    design.save(tmp_path / "s.csv")
    for sample in [design, tmp_path / "s.csv"]:
        result = latin.extend(sample, 16, done=4, **adding)
        assert result.dropped.tolist() == [4, 5, 6, 7]
        assert (result.sample["c"] == 1).tolist() == [True] * 4 + [False] * 12
    result.save(tmp_path / "s.csv")
    assert "Latin at every stage: 16 runs" in command(tmp_path, "check s.csv --stages").stdout


def test_save_loses_no_result(tmp_path):
    path, design = tmp_path / "s.csv", latin.new(4, factors={"a": (0, 1)}, columns=["y"], **QUICK)
    path.write_text("run,a,y\n1,0.5,310\n")
    with pytest.raises(nrooks.Error, match="holds results under `y`"):
        design.save(path)
    assert os.listdir(tmp_path) == ["s.csv"]
    design.save(path, force=True)
    design.save(tmp_path / "s.xlsx")
    assert latin.check(path)
    assert latin.check(tmp_path / "s.xlsx")
    with pytest.raises(FileExistsError):
        design.save(tmp_path / "s.xlsx", force=True)


@pytest.mark.parametrize(
    "law",
    [
        stats.uniform(3, 2),
        stats.loguniform(0.01, 5, scale=2),
        stats.norm(50, scale=5),
        stats.truncnorm(-1, np.inf, 50, 5),
        stats.lognorm(0.5, scale=30),
        stats.triang(0.25, 10, 8),
        stats.beta(2, b=5),
        stats.gamma(2, scale=1.5),
        stats.weibull_min(1.5, scale=2000),
        stats.weibull_min(1.5, loc=300, scale=2000),
        stats.poisson(30),
    ],
    ids=lambda law: law.dist.name,
)
def test_the_command_knows_a_distribution_from_python(tmp_path, law):
    latin.new(20, factors={"x": law}, **QUICK).save(tmp_path / "s.csv")
    assert command(tmp_path, "extend s.csv --to 200 --criterion none -o s.csv").returncode == 0
    assert latin.check(pd.read_csv(tmp_path / "s.csv"), factors={"x": law})


@pytest.mark.parametrize("law", [stats.gumbel_r(1, 2), stats.gamma(2, loc=5)])
def test_any_other_distribution_is_asked_for(tmp_path, law):
    design = latin.new(5, factors={"x": law}, **QUICK)
    latin.extend(design, 10, failed=[1], **QUICK).save(tmp_path / "s.csv")
    refusal = command(tmp_path, "check s.csv").stderr
    assert f"factor x is {law.dist.name}(" in refusal
    assert "LO:HI" not in refusal
    advised = eval(refusal.partition("factors=")[2], {"scipy": scipy})
    assert latin.check(tmp_path / "s.csv", factors=advised)
    assert latin.check(tmp_path / "s.csv", factors={"x": law}).uncounted == [0]


def test_ids_in_the_index_are_saved(tmp_path):
    path = tmp_path / "a.csv"
    latin.new(4, factors={"a": (0, 10)}, rng=0).save(path)
    frame = pd.read_csv(path, index_col="run").sort_values("a")
    latin.extend(frame, 8, factors=tmp_path / "a.csv.toml", rng=0).save(path)
    assert pd.read_csv(path)["run"].tolist() == [*frame.index, 5, 6, 7, 8]
    assert latin.check(path).is_latin


def test_a_repaired_design_remembers_its_factors():
    design = latin.new(4, factors={"a": (0, 10)}, rng=0)
    design["a"][:] = [1, 2, 3, 4]
    assert latin.check(latin.repair(design)).is_latin


def test_a_column_of_choices_such_as_3_10_has_one_type(tmp_path):
    factors = {"v": "choice:3.9:3.10"}
    latin.new(2, factors=factors, rng=0).save(tmp_path / "a.csv")
    assert sorted(latin.extend(tmp_path / "a.csv", 4).sample["v"]) == ["3.10"] * 2 + ["3.9"] * 2
    grown = latin.extend(pd.read_csv(tmp_path / "a.csv"), 4, factors=factors).sample
    assert sorted(grown["v"]) == [3.1, 3.1, 3.9, 3.9]
