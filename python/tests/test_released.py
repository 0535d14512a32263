"""Holds every later release to what the user docs of commit d329c5a show, and to stored files.

What those docs do not show is free to change, so nothing here pins it. This file and the examples
that it runs change only when CHANGELOG.md says so, by an upgrade step.
"""

import doctest
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import nrooks
from nrooks import latin

TESTS = Path(__file__).parents[2] / "tests"
FIRST, SECOND, THIRD = (TESTS / "fixtures" / f"released-{number}" for number in [1, 2, 3])
ROOKS = [[0, 0], [1, 0], [1, 1]]

# A program keeps working when it gets a new piece of advice.
pytestmark = pytest.mark.filterwarnings("ignore::nrooks.latin.StudyWarning")


@pytest.mark.parametrize("name", ["pages", "docstrings"])
def test_examples(name):
    """Less is asserted where one showed wording, one of several plans, or a seed's choice."""
    path = TESTS / "released" / "examples" / f"{name}.pycon"
    failed, attempted = doctest.testfile(
        str(path), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert attempted > 0
    assert failed == 0


def test_what_the_prose_says_of_errors():
    assert issubclass(nrooks.Error, ValueError)
    with pytest.raises(nrooks.Error):
        nrooks.Board([[0, 0], [0, 0]])
    with pytest.raises(TypeError):
        nrooks.Board(None)


def test_what_the_prose_says_of_boards():
    for rooks in [np.int32(ROOKS), pd.DataFrame(ROOKS, columns=["row", "col"])]:
        assert nrooks.min_moves(rooks, size=(3, 3), method="counting") == 3
    assert nrooks.Board.parse("1,1", size=2, base=1, header=False).rooks.tolist() == [[0, 0]]

    board = nrooks.Board([[0, 0], [0, 1]])
    plan = board.plan()
    assert all(board.verify(moves) for moves in [plan, plan.slides, plan.steps(), "1\n1 D\n"])
    assert not board.verify([])
    board.replay("a.svg", plan=plan)
    assert Path("a.svg").read_text().startswith("<svg")


def test_what_the_prose_says_of_arrays():
    assert not latin.check([[0.1], [0.499]])
    assert latin.check([[0.1], [0.499]], atol=0.002)
    assert latin.check([[0.2], [0.7], [0.4], [0.9]], stages=[2, 4]).stages == {2: True, 4: True}
    assert latin.extend(np.float32([[0.3]]), 2).sample.dtype == np.float32
    for criterion in ["discrepancy", "maximin", "maxpro", "correlation", "none"]:
        rng = np.random.default_rng(0)
        made = latin.extend(np.empty((0, 2)), [2, 4], criterion=criterion, effort=0.1, rng=rng)
        assert latin.check(made.sample)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_what_the_prose_says_of_tables(kind):
    factors = {"a": (0, 1), "b": (0, 1)}
    tied = {("a", "b"): 0.8}
    study = kind(latin.new(10, factors=factors, columns=["y"], correlation=tied, rng=0))
    assert latin.check(study, factors=factors).largest_correlation == pytest.approx(0.8, abs=0.05)
    for result in [
        latin.extend(study, 20, factors=factors).sample,
        latin.repair(study, factors=factors),
        latin.select(study, 5, factors=["a", "b"]).sample,
    ]:
        assert type(result) is kind
        assert "y" in result


def test_columns_that_may_hold_results():
    """The docs showed a warning. The changelog's step is to give the bounds."""
    frame = pd.DataFrame({"a": [0.1, 0.2]})
    bounds = {"l_bounds": {"a": 0}, "u_bounds": {"a": 1}}
    assert len(latin.extend(frame, 4, **bounds).sample) == 4
    assert latin.check(latin.repair(frame, **bounds))


def test_stored_pickles():
    board, plan, verdict, report, extension = pickle.loads((FIRST / "all.pickle").read_bytes())
    assert (board.rooks.tolist(), board.size) == (ROOKS, (3, 4))
    assert (board.verify(plan).kind, verdict.kind) == ("minimal", "minimal")
    assert (report.is_latin, report.empty_strata, report.clashes) == (False, [[1]], [[[0, 1]]])
    assert (extension.sample.shape, extension.sample[0, 0]) == ((2, 1), 0.1)
    assert extension.is_latin


def test_stored_results_go_on(tmp_path):
    design, grown, chosen, report = pickle.loads((THIRD / "results.pickle").read_bytes())
    assert (report.uncounted, report.done) == ([3], 3)
    assert grown.new["run"].tolist() == [5, 6, 7, 8, 9]
    for result, runs in [(design, 4), (grown, 8), (chosen, 10)]:
        assert result.sample["stress"][:3].tolist() == [310, 295, 301]
        result.save(tmp_path / "s.csv")
        assert latin.check(tmp_path / "s.csv").strata == runs
        assert set(latin.extend(result, 2 * runs, rng=0).new["coat"]) == {None, "wax"}


@pytest.mark.parametrize("path", sorted(THIRD.glob("*.report.json")), ids=lambda path: path.stem)
def test_stored_studies_with_a_record(path):
    then = json.loads(path.read_text())
    report = latin.check(THIRD / path.name.removesuffix(".report.json"))
    uncounted = sorted(row - 1 for row in then.get("failed", []) + then.get("outside", []))
    assert (report.is_latin, report.uncounted or []) == (then["is_latin"], uncounted)
    assert (report.done, report.wraparound) == (then.get("done"), then["wraparound"])


def test_stored_boards_and_plans():
    rooks = json.loads((FIRST / "board.list").read_text())
    for name in ["board.list", "board.csv", "board.judge", "plan.json"]:
        assert nrooks.Board.parse((FIRST / name).read_text()).rooks.tolist() == rooks
    for name in ["plan.text", "plan-from-1.text", "plan.json", "plan.steps"]:
        assert nrooks.Board(rooks).verify((FIRST / name).read_text())


LIST = SECOND / "factors.csv"
LISTED = {"speed": (10, 15), "load": (40, 60), "rate": "1e-4:0.1:log"}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("stages.csv", {"factors": LIST}),
        ("replaced.csv", {"factors": LIST, "failed": [2, 7]}),
        ("kinds.csv", {"factors": SECOND / "kinds.txt"}),
        (
            "changed.csv",
            {
                "factors": LISTED | {"heat": (25, 80)},
                "was": {"heat": 20},
                "failed": {"status": "FAILED"},
            },
        ),
        ("narrowed.csv", {"factors": {"speed": (10, 12.5), "load": (40, 60)}, "outside": "keep"}),
        ("selected.csv", {"factors": SECOND / "factors.json"}),
        ("tabs.tsv", {"factors": LIST}),
        ("packed.csv.gz", {"factors": LIST}),
        ("book.xlsx", {"factors": LISTED | {"metal": ["Pd", "Pt", "Ni"]}}),
    ],
)
def test_stored_designs(name, options):
    path = SECOND / name
    read = {".xlsx": pd.read_excel, ".tsv": pd.read_table}.get(path.suffix, pd.read_csv)
    study, then = read(path), json.loads((SECOND / f"{name}.report.json").read_text())
    report = latin.check(study, **options, stages="stages" in then)
    assert report.is_latin == then["is_latin"]
    assert report.share_filled == [factor["share_filled"] for factor in then["factors"]]

    grown = latin.extend(study, 2 * then["runs"], **options, rng=0)
    assert len(grown.new) == then["runs"]
    assert grown.is_latin or not then["is_latin"]
    pd.testing.assert_frame_equal(grown.sample[: len(study)], study, check_exact=True)
