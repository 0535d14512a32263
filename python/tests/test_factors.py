"""Factors of every kind against SciPy and OpenTURNS, and tables that come back as they came."""

import io
import os
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import openturns as ot
import pandas as pd
import polars as pl
import pytest
from scipy import stats
from scipy.stats import qmc

import nrooks
from nrooks import latin

ROOT = Path(__file__).parents[2]
MIXED = {
    "heat": (60, 100),
    "passes": "1:6:int",
    "metal": ["Pd", "Pt", "Ni"],
    "load": stats.norm(50, 5),
}

LAWS = {
    "normal:50:5": stats.norm(50, 5),
    "normal:0:1:8:9": stats.truncnorm(8, 9),
    "normal:0:1:-inf:-20": stats.truncnorm(-np.inf, -20),
    "lognormal:7.71:1.0056": stats.lognorm(1.0056, scale=np.exp(7.71)),
    "triangular:10:12:15": stats.triang(0.4, 10, 5),
    "pert:10:12:15": stats.beta(2.6, 3.4, 10, 5),
    "weibull:40:6e8": stats.weibull_min(40, scale=6e8),
    "beta:2:5": stats.beta(2, 5),
    "beta:0.5:0.7": stats.beta(0.5, 0.7),
    "beta:10000:9000": stats.beta(10000, 9000),
    "gamma:0.1:3": stats.gamma(0.1, scale=3),
    "gamma:10000:2": stats.gamma(10000, scale=2),
    "weibull:0.5:2000": stats.weibull_min(0.5, scale=2000),
    "weibull:2:1:0.5:3": stats.truncweibull_min(2, 0.5, 3),
}


def command(*arguments):
    ran = subprocess.run(
        [os.environ["NROOKS"], "latin", *arguments], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.mark.parametrize("spelling", LAWS)
def test_printed_strata_are_scipys_far_into_the_tails(spelling):
    runs, law = 200_000, LAWS[spelling]

    def printed(*options):
        table = command("new", f"--runs={runs}", f"--factor=x={spelling}", *options)
        return np.sort(np.loadtxt(io.StringIO(table), delimiter=",", skiprows=1, usecols=1))

    assert (np.floor(law.cdf(printed()) * runs) == np.arange(runs)).all()
    assert np.abs(law.cdf(printed("--centered")) * runs - np.arange(runs) - 0.5).max() < 1e-4


@pytest.mark.parametrize("runs", [3, 7, 22, 100])
def test_scipys_designs_pass(runs):
    for seed in range(20):
        sampler = qmc.LatinHypercube(4, rng=seed)
        sample = sampler.integers([1, 0, -5, 1], u_bounds=[6, 1, 5, 1000], n=runs, endpoint=True)
        kinds = ["1:6:int", "0:1:int", stats.randint(-5, 6), "1:1000:int"]
        assert latin.check(sample, factors=dict(enumerate(kinds)))
        laws = [
            stats.poisson(3),
            stats.binom(5, 0.2),
            stats.t(3),
            stats.rv_discrete(values=([1, 5], [0.3, 0.7]))(loc=1),
        ]
        sample = np.column_stack(
            [law.ppf(unit) for law, unit in zip(laws, sampler.random(runs).T, strict=True)]
        )
        assert latin.check(sample, factors=dict(enumerate(laws)))


def test_openturns_designs_pass_with_six_digits(tmp_path):
    laws = {
        "normal:50:5": ot.Normal(50, 5),
        "lognormal:1:0.5": ot.LogNormal(1, 0.5),
        "triangular:1:2:4": ot.Triangular(1, 2, 4),
        "beta:2:5": ot.Beta(2, 5, 0, 1),
        "gamma:2:4": ot.Gamma(2, 0.25),
        "weibull:1.5:20": ot.WeibullMin(20, 1.5),
        "normal:0:1:-1:2": ot.TruncatedNormal(0, 1, -1, 2),
        "choice:1:2:4": ot.UserDefined([[1], [2], [4]]),
    }
    sample = ot.LHSExperiment(ot.JointDistribution(list(laws.values())), 500).generate()
    np.savetxt(tmp_path / "a", np.array(sample), "%.6g")
    command("check", tmp_path / "a", *(f"--factor={at}={law}" for at, law in enumerate(laws, 1)))


@pytest.mark.parametrize(
    "law", [stats.cauchy(), stats.loguniform(1, 9), stats.Normal(mu=2, sigma=3)]
)
def test_any_distribution_doubles_and_is_repaired(law):
    factors = {"x": law}
    design = latin.extend(latin.new(50, factors=factors, rng=0), 100, factors=factors, rng=0).sample
    crowded = {"x": design["x"][design["x"] > np.median(design["x"])]}
    assert not latin.check(crowded, factors=factors)
    for column in [design["x"], latin.repair(crowded, factors=factors)["x"]]:
        assert sorted(np.floor(law.cdf(column) * len(column))) == list(range(len(column)))


def test_new_is_the_commands():
    path = ROOT / "tests/fixtures/factors/with-types.csv"
    made = pd.DataFrame(latin.new(9, factors=path, columns=["y"], rng=5))
    printed = command("new", "--runs=9", "--seed=5", "--column=y", f"--factors={path}")
    pd.testing.assert_frame_equal(made, pd.read_csv(io.StringIO(printed)), check_dtype=False)


def test_a_pandas_frame_keeps_its_columns_and_types():
    old = pd.DataFrame(latin.new(6, factors=MIXED, rng=0), index=pd.RangeIndex(10, 16, name="i"))
    old = old.astype({"metal": "category", "passes": "int8", "heat": "float32"})
    old = old.assign(y=0.5, count=7, ok=True, note="fine", day=pd.Timestamp("2020-01-02"))
    copy, result = old.copy(), latin.extend(old, 12, factors=MIXED, rng=0)
    whole, new = result.sample, result.new
    pd.testing.assert_frame_equal(old, copy)
    pd.testing.assert_frame_equal(
        whole.iloc[:6], old.astype({"count": "Int64", "ok": "boolean"}), check_index_type=False
    )
    assert (list(new.index), list(new["run"])) == (list(range(16, 22)), list(range(7, 13)))
    assert new[["y", "count", "ok", "note", "day"]].isna().all(axis=None)
    assert latin.check(whole[whole.columns[::-1]], factors=MIXED)


def test_a_polars_frame_keeps_its_columns_and_types():
    old = pl.DataFrame(latin.new(6, factors=MIXED, rng=0))
    assert old.schema["metal"] == pl.String
    old = old.cast({"metal": pl.Enum(MIXED["metal"]), "passes": pl.UInt8})
    old = old.with_columns(run="E0" + pl.col("run").cast(pl.String), count=7, note=pl.lit("fine"))
    result = latin.extend(old, 12, factors=MIXED, rng=0)
    assert result.sample.schema == old.schema
    assert result.sample.head(6).equals(old)
    assert result.new["run"].to_list() == ["E07", "E08", "E09", "E10", "E11", "E12"]
    assert result.new["count"].null_count() == result.new["note"].null_count() == 6
    assert latin.check(result.sample, factors=MIXED)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, dict])
def test_a_column_widens_where_its_type_cannot_hold_the_new_values(kind):
    factors = {"x": (0, 1000), "flag": [True, False], "size": [0.5, 1, 2, 4]}
    old = kind({"x": [200, 900], "flag": [False, True], "size": [1, 4], "y": [3, 9]})
    whole = latin.extend(old, 4, factors=factors, centered=True).sample
    assert type(whole) is kind
    assert (sorted(whole["x"]), sorted(whole["size"])) == ([200, 375, 625, 900], [0.5, 1, 2, 4])
    assert sorted(whole["flag"]) == [False, False, True, True]
    with pytest.warns(latin.StudyWarning, match="`y`"):
        repaired = latin.repair(
            old, factors={"x": (0, 2000), "flag": [True, False], "size": [1, 4, 9, 0]}, force=True
        )
    assert (type(repaired), list(repaired["y"])) == (kind, [3, 9])
    assert repaired["x"][1] == pytest.approx(1000)
    assert len(latin.extend(kind({name: [] for name in factors}), 4, factors=factors).new["x"]) == 4


def test_warnings_and_errors_have_names():
    frame = pd.DataFrame({"heat": [61.0, 62.0], "metal": ["Pd", "Au"]})
    with pytest.warns(latin.NotLatinWarning, match="2 of the 2 old runs share a stratum"):
        grown = latin.extend(frame, 4, factors={"heat": (60, 100)}).sample
    words = latin.check(grown, factors={"heat": (60, 100)}).explain()
    assert "factor heat: " in words
    assert "rows 0, 1 share the stratum 60 to 70" in words
    for factors, cause in [
        ({"metal": ["Pd", "Pt"]}, "row 1, column metal: `Au` is not a value of choice:Pd:Pt"),
        ({"metal": (0, 1)}, "row 0, column metal: `Pd`"),
        ({"heat": "1:6:int"}, "row 0, column heat: `61` is not a value"),
        ({"speed": (0, 1)}, "no column is named `speed`"),
        ({"heat": [60, 100]}, r"factor heat: .*write \(60, 100\) or 'choice:60:100'"),
        ({"heat": (1, 9, "log")}, "'1:9:log'"),
        ({"heat": "normal:1"}, "factor heat: .*normal:50:5"),
        ({"heat": stats.norm}, "frozen"),
        ({"heat": stats.norm(0, -1)}, "valid"),
        (ROOT / "tests/fixtures/factors/three-numbers.txt", "three-numbers.txt, line 1"),
    ]:
        with pytest.raises(nrooks.Error, match=cause):
            latin.check(frame, factors=factors)
    with pytest.raises(TypeError, match="one or the other"):
        latin.check(frame, factors={"heat": (0, 1)}, l_bounds=0)


def test_no_frame_library_is_imported():
    script = """import sys, nrooks
factors = {"a": "normal:0:1", "b": ["x", "y"]}
nrooks.latin.extend(nrooks.latin.new(2, factors=factors), 4, factors=factors)
assert not {"pandas", "polars", "scipy"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_borehole_example(capsys):
    path = ROOT / "examples/borehole.py"
    study = runpy.run_path(path)["study"]
    assert capsys.readouterr().out.startswith("Latin: 40 runs, 8 factors")
    assert study["flow"].notna().all()
    # The function's mean is about 74, and a plain random sample of 40 would miss it by 4.
    assert study["flow"].mean() == pytest.approx(74, abs=2)
    assert len(path.read_text().splitlines()) < 40


@pytest.mark.parametrize(
    ("spelling", "law", "step"),
    [
        ("normal:50:5:step=0.5", stats.norm(50, 5), 0.5),
        ("gamma:2:3:int", stats.gamma(2, scale=3), 1),
        ("pert:10:12:20:step=2", stats.beta(1.8, 4.2, 10, 10), 2),
    ],
)
def test_a_stepped_distribution_is_scipys_rounded(spelling, law, step):
    values = latin.new(1000, factors={"x": spelling}, criterion="none")["x"]
    assert np.array_equal(values / step, np.round(values / step))
    for value in np.unique(values):
        assert abs(np.sum(values <= value) - 1000 * law.cdf(value + step / 2)) <= 1


def test_choices_come_back_as_typed_and_by_their_weights(tmp_path):
    factors = {
        "python": "choice:3.9:3.10",
        "seed": [2**53 + 1, 2**53 + 3],
        "metal": "choice:a=0.2:b=0.3:c=0.5",
    }
    design = latin.new(20, factors=factors)
    assert set(design["python"]) == {"3.9", "3.10"}
    assert set(design["seed"].tolist()) == set(factors["seed"])
    assert np.unique(design["metal"], return_counts=True)[1].tolist() == [4, 6, 10]
    design.save(tmp_path / "a.csv")
    latin.extend(tmp_path / "a.csv", 40).save(tmp_path / "a.csv")
    saved = pd.read_csv(tmp_path / "a.csv", dtype=str)
    assert saved["python"].value_counts().to_dict() == {"3.9": 20, "3.10": 20}
    assert set(saved["seed"]) == set(map(str, factors["seed"]))
    assert saved["metal"].value_counts().to_dict() == {"a": 8, "b": 12, "c": 20}


def test_a_formula_is_saved_only_where_it_stays_text(tmp_path):
    design = latin.new(2, factors={"m": ["=1+1", "b"]})
    with pytest.raises(nrooks.Error, match="as a formula"):
        design.save(tmp_path / "a.csv")
    assert not list(tmp_path.iterdir())
    design.save(tmp_path / "a.xlsx")
    assert sorted(pd.read_excel(tmp_path / "a.xlsx")["m"]) == ["=1+1", "b"]


def test_a_nested_list_is_read_as_by_the_command(tmp_path):
    (tmp_path / "a.yaml").write_text("parameters:\n  x: {min: 1, max: 9, use_log: 1, units: m}\n")
    listed = latin.new(4, factors=tmp_path / "a.yaml", rng=0)
    assert np.array_equal(listed["x"], latin.new(4, factors={"x": "1:9:log"}, rng=0)["x"])
    notes = latin.check(listed, factors=tmp_path / "a.yaml").notes
    assert "passed over in the list of factors: `units`" in notes


def test_ctrl_c_is_never_raised_within_a_users_distribution():
    """Python raises it on the main thread, and the library cannot pass it on from there."""
    threads = []

    class Uniform:
        def cdf(self, values):
            threads.append(threading.current_thread())
            return values

        def ppf(self, shares):
            return shares

    factors = {"x": Uniform()}
    design = latin.new(4, factors=factors, criterion="none")
    assert latin.check(latin.extend(design, 8, factors=factors), factors=factors)
    assert threads
    assert threading.main_thread() not in threads
