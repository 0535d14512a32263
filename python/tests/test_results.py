"""A run is named in one way, every call gives one kind of result, and none of them loses work."""

import os
import pickle
import subprocess
import threading

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import nrooks
from nrooks import latin

FACTORS = {"a": (0, 1), "b": (10, 20)}
QUICK = {"rng": 0, "criterion": "none"}

pytestmark = pytest.mark.filterwarnings("ignore:(?s).*close to a failed run")


def command(*arguments):
    words = [os.environ["NROOKS"], "latin", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=True)


def new(runs=6, **options):
    return latin.new(runs, factors=FACTORS, **{"columns": ["y"], **QUICK, **options})


def with_gaps():
    """Runs 3 and 5 have no result."""
    return pd.DataFrame(new()).assign(y=[1.5, 2.5, np.nan, 3.5, np.nan, 4.5])


def failed_ids(frame, failed):
    report = latin.check(frame, factors=FACTORS, failed=failed)
    return sorted(frame.reset_index()["run"].iloc[report.uncounted])


@pytest.mark.parametrize(
    "arranged",
    [
        lambda frame: frame,
        lambda frame: frame.sort_values("a"),
        lambda frame: frame.set_index("run"),
        lambda frame: frame.set_axis(list("uvwxyz")),
    ],
)
def test_a_pandas_index_names_the_rows_that_loc_would(arranged):
    frame = arranged(with_gaps())
    assert failed_ids(frame, frame.index[frame.y.isna()]) == [3, 5]


def test_an_index_of_ids_names_ids_and_any_other_needs_its_frame():
    frame = with_gaps()
    assert failed_ids(frame, pd.Index(frame["run"][frame.y.isna()])) == [3, 5]
    with pytest.raises(nrooks.Error, match="no pandas frame"):
        latin.check(new(), failed=frame.index[frame.y.isna()])
    with pytest.raises(nrooks.Error, match="do not each name one row"):
        failed_ids(frame, pd.Index([6]))


def test_the_rows_of_a_report_can_be_passed_back(tmp_path):
    frame = with_gaps()
    rows = latin.check(frame, factors=FACTORS, failed={"y": None}).uncounted
    assert rows == [2, 4]
    for given in [rows, [rows[0], 5], sorted(rows), pickle.loads(pickle.dumps(rows))]:
        assert failed_ids(frame, given) == [3, 5]
        assert failed_ids(frame.sort_values("a"), given) == [3, 5]
    path = tmp_path / "s.csv"
    frame.drop(columns="run").to_csv(path, index=False)
    rows = latin.check(path, factors=FACTORS, failed={"y": None}).uncounted
    assert latin.check(path, factors=FACTORS, failed=rows).uncounted == [2, 4]


def test_a_failed_run_that_has_a_result_is_warned_of():
    frame = with_gaps()
    with pytest.warns(latin.StudyWarning, match="2 rows marked as failed have a result under `y`"):
        failed_ids(frame, np.flatnonzero(frame.y.isna()))


def made_in_each_way():
    pool = latin.new(40, factors=FACTORS, rng=1, criterion="none")
    yield new(4)
    for kind in [dict, pd.DataFrame]:
        old = kind(new(4))
        yield latin.extend(old, 8, factors=FACTORS, **QUICK)
        yield latin.select(kind(pool), 4, factors=FACTORS, rng=0)
        yield latin.select(kind(pool), 8, factors=FACTORS, keep=old, rng=0)


@pytest.mark.parametrize("result", list(made_in_each_way()), ids=lambda made: type(made).__name__)
def test_what_is_entered_in_the_new_rows_is_saved(result, tmp_path):
    assert isinstance(result, latin.Result)
    assert result.plot().startswith("<svg")
    assert bool(result.notes) != isinstance(result, latin.Design)
    values = np.asarray(result.new["a"])
    result.new["y"] = 3 * values
    result.new["who"] = ["me"] * 4
    assert list(result.sample["y"])[-4:] == list(3 * values)
    result.save(tmp_path / "s.csv")
    saved = pd.read_csv(tmp_path / "s.csv").dropna(subset="y")
    assert saved["who"].tolist() == ["me"] * 4
    assert np.allclose(saved["y"], 3 * values)
    assert np.allclose(saved["a"], values)


def test_a_polars_batch_takes_results_too():
    grown = latin.extend(pl.DataFrame(new(4)), 8, factors=FACTORS, **QUICK)
    grown.new[1, "y"] = 2.5
    assert grown.sample.filter(pl.col("y") == 2.5)["run"].to_list() == [6]
    grown.new = grown.new.sort("a").with_columns(z=pl.col("run") * 10)
    assert grown.sample["z"].to_list() == [None] * 4 + [50, 60, 70, 80]
    grown.sample = grown.sample.with_columns(y=1.0)
    assert latin.check(grown).done == 8


def grown_frame(arranged=lambda frame: frame):
    old = arranged(pd.DataFrame(new(4)).assign(y=-1.0))
    return latin.extend(old, 8, factors=FACTORS, **QUICK)


@pytest.mark.filterwarnings("ignore:The inplace keyword")
@pytest.mark.parametrize(
    "arranged",
    [lambda old: old, lambda old: old.set_index("run"), lambda old: old.drop(columns="run")],
)
def test_a_batch_may_be_converted_sorted_and_filtered(arranged):
    grown = grown_frame(arranged)
    before, batch = grown.sample.copy(), grown.new
    batch["y"] = batch["b"]
    batch["a"] = (1000 * batch["a"]).round()
    batch.sort_values("b", inplace=True)
    batch.drop(index=batch.index[0], inplace=True)
    assert grown.sample.drop(columns="y").equals(before.drop(columns="y"))
    assert (grown.sample["y"] == grown.sample["b"]).sum() == 3


def test_what_cannot_be_entered_is_refused_once():
    def clash(grown):
        whole = grown.sample
        grown.new["y"] = 5.0
        whole.loc[7, "y"] = 99.0

    def renumber(grown):
        batch = grown.new
        batch["run"] += 100
        batch["y"] = 5.0

    for mistake, cause in [(clash, "two results under y: 5.0 and 99.0"), (renumber, "no run of")]:
        grown = grown_frame()
        mistake(grown)
        with pytest.raises(nrooks.Error, match=cause):
            latin.check(grown)
        assert grown.new["run"].tolist() == [5, 6, 7, 8]


def test_a_table_that_is_held_gets_the_results_too():
    grown = grown_frame()
    whole = grown.sample
    grown.new["y"] = 5.0
    assert latin.check(whole, factors=grown).done == 8
    grown = latin.extend(new(4), 8, **QUICK)
    column = grown.sample["y"]
    grown.new["y"][:] = 5.0
    assert column[4:].tolist() == [5.0] * 4
    grown.new["y"][0] = "crash"
    grown.new["lot"] = "B"
    assert grown.sample["lot"].tolist() == [None] * 4 + ["B"] * 4
    column[:2][:] = 7.0
    assert grown.sample["y"][[0, 1, 4]].tolist() == [7.0, 7.0, "crash"]


def test_selected_rows_have_the_ids_that_the_study_gave_them():
    pool = pd.DataFrame(latin.new(12, factors=FACTORS, rng=1))
    chosen = latin.select(pool, 8, keep=pd.DataFrame(new(4)), factors=FACTORS, rng=0)
    assert chosen.new[["run", "a"]].equals(chosen.sample[["run", "a"]][4:])


def test_ids_in_the_index_are_not_given_again(tmp_path):
    path = tmp_path / "s.csv"
    new([4, 8]).save(path)
    frame = pd.read_csv(path, index_col="run")
    grown = latin.extend(frame, 8, factors=f"{path}.toml", done=4)
    assert grown.new.index.tolist() == [9, 10, 11, 12]


def test_every_named_level_of_an_index_is_saved(tmp_path):
    grown_frame(lambda old: old.assign(lot="A").set_index(["run", "lot"])).save(tmp_path / "s.csv")
    assert pd.read_csv(tmp_path / "s.csv")["lot"].tolist()[:4] == ["A"] * 4


def test_a_mask_that_cannot_be_aligned_is_refused():
    frame = with_gaps().sort_values("a")
    with pytest.raises(nrooks.Error, match="an index of its own"):
        latin.check(new(), failed=frame.y.isna())
    with pytest.raises(nrooks.Error, match="NaN for an id"):
        failed_ids(frame, frame.y[frame.y.isna()])


@pytest.mark.filterwarnings("ignore:The inplace keyword")
@pytest.mark.parametrize("columns", [["run", "a", "b", "y"], ["a", "b", "y"]])
def test_the_new_rows_stay_the_same_runs_when_a_table_is_sorted(columns):
    old = pd.DataFrame(new(4)).assign(y=-1.0)[columns]
    grown = latin.extend(old, 8, factors=FACTORS, **QUICK)
    values = grown.sample["a"].tolist()[4:]
    grown.sample.sort_values("a", inplace=True, ignore_index=True)
    batch = grown.new
    assert batch["a"].tolist() == values
    batch.sort_values("b", inplace=True)
    batch["y"] = 2 * batch["a"]
    assert (grown.sample["y"] == [2 * a if a in values else -1 for a in grown.sample["a"]]).all()
    grown.sample["y"] = 7.0
    assert grown.new["y"].tolist() == [7.0] * 4


def test_the_new_rows_of_an_array_stay_the_same_runs():
    grown = latin.extend([[0.2, 0.6], [0.7, 0.1]], 8, rng=0)
    batch = grown.new.copy()
    grown.sample[:] = grown.sample[np.argsort(grown.sample[:, 0])]
    assert (grown.new == batch).all()


def test_a_column_of_results_holds_floats_and_takes_a_word():
    design = new(4, columns=["y", "status"])
    design["y"][:] = 1.5
    status = design["status"]
    status[2] = "crash"
    status[0] = "ok"
    assert (design["y"].dtype, type(design["y"] * 2)) == (np.float64, np.ndarray)
    assert [design["status"][row] for row in (0, 2)] == ["ok", "crash"]
    with pytest.warns(latin.StudyWarning, match="marked as failed"):
        grown = latin.extend(design, 8, failed={"status": "crash"}, rng=0)
    grown.new["y"][0] = "diverged"
    with pytest.warns(latin.StudyWarning, match="`diverged` in 1 row"):
        report = latin.check(grown)
    assert (report.is_latin, report.done) == (False, 3)
    with pytest.raises(ValueError, match="could not convert"):
        design["a"][0] = "crash"


def test_words_in_a_file_are_not_read_as_gaps(tmp_path):
    (tmp_path / "s.csv").write_text("x,defect\n0.2,none\n0.7,null\n")
    grown = latin.extend(tmp_path / "s.csv", 4, factors={"x": (0, 1)})
    assert grown.sample["defect"].tolist() == ["none", "null", None, None]


@pytest.mark.parametrize("source", ["path", "saved", "record", "result", "frame"])
def test_an_older_state_is_not_saved_over_a_newer_one(tmp_path, source):
    path, design = tmp_path / "s.csv", new(4)
    design.save(path)
    stale = {
        "path": lambda: latin.extend(path, 8),
        "saved": lambda: design,
        "record": lambda: latin.extend(pd.read_csv(path), 8, factors=f"{path}.toml"),
        "result": lambda: latin.extend(pd.read_csv(path), 8, factors=design),
        "frame": lambda: latin.extend(pd.read_csv(path), 8, factors=FACTORS),
    }[source]()
    command("extend", path, "--failed=2", "--to=8", "-o", path)
    newer = path.read_bytes()
    for result in [stale, pickle.loads(pickle.dumps(stale))]:
        with pytest.raises(nrooks.Error, match="holds a later state of this study"):
            result.save(path)
    assert path.read_bytes() == newer
    stale.save(path, force=True)
    assert latin.check(path).uncounted is None


def test_a_study_that_only_moves_forward_can_be_saved_at_any_step(tmp_path):
    path = tmp_path / "s.csv"
    for _ in range(2):
        new(4).save(path)
        first = latin.extend(path, 8)
        second = latin.extend(first, 6, done=4, strict=True)
        for result in [first, first, second, second]:
            result.save(path)
        with pytest.raises(nrooks.Error, match="later state"):
            first.save(path)
        latin.extend(pd.read_csv(path), 12, factors=FACTORS).save(path)
    for seed in range(2):
        latin.extend(path, 24, rng=seed).save(tmp_path / "t.csv")


def test_of_several_that_save_at_once_one_wins_whole(tmp_path):
    path = tmp_path / "s.csv"
    new(4).save(path)
    results, winners = [latin.extend(path, 8, failed=[run]) for run in (1, 2, 3, 4)], []

    def save(row):
        try:
            results[row].save(path)
        except nrooks.Error:
            return
        winners.append(row)

    threads = [threading.Thread(target=save, args=[row]) for row in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert latin.check(path).uncounted == winners


def test_a_result_whose_values_were_set_by_hand_is_still_its_study(tmp_path):
    design = new(4)
    design["a"][:] = [0.125, 0.375, 0.625, 0.875]
    for _ in range(2):
        design.save(tmp_path / "s.csv")
    assert latin.check(design).is_latin
    assert latin.check(tmp_path / "s.csv").is_latin


def test_a_selection_with_no_bounds_is_saved(tmp_path):
    pool = pd.DataFrame(new(60, columns=[]))
    latin.select(pool, 6, rng=0).save(tmp_path / "s.csv")
    assert latin.check(tmp_path / "s.csv").strata == 6
    assert len(latin.select(pool, 9, keep=tmp_path / "s.csv", rng=0).new) == 3


def test_a_file_with_no_header_keeps_its_names_and_its_form(tmp_path):
    path = tmp_path / "s.txt"
    path.write_text("0.2 16\n0.7 11\n")
    latin.extend(path, 4, factors=FACTORS).save(path)
    assert path.read_text().startswith("0.2 16\n0.7 11\n")
    grown = latin.extend(path, 8)
    assert list(grown.sample) == ["a", "b"]
    grown.sample["y"] = np.arange(8.0)
    grown.save(path)
    assert latin.check(path).done == 8


def test_a_file_without_its_record_is_told_so(tmp_path):
    new().save(tmp_path / "s.csv")
    (tmp_path / "s.csv").rename(tmp_path / "t.csv")
    with pytest.raises(nrooks.Error, match="no record was found"):
        latin.check(tmp_path / "t.csv")
    with pytest.raises(FileNotFoundError, match=r"s\.csv"):
        latin.check(tmp_path / "s.csv")


@pytest.mark.parametrize("law", [stats.zipf(2), stats.zipf(1.01), stats.yulesimon(0.5)])
def test_a_discrete_distribution_with_a_long_tail_is_refused(law):
    with pytest.raises(nrooks.Error, match="up to 1000000 likely values"):
        latin.new(4, factors={"x": law})


@pytest.mark.parametrize("law", [stats.zipf(4), stats.poisson(10**6), stats.geom(0.3)])
def test_one_with_a_short_tail_has_its_own_median(law):
    assert np.median(latin.new(101, factors={"x": law}, **QUICK)["x"]) == pytest.approx(
        law.median(), rel=1e-4
    )
