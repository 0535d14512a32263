"""Holds every later release to the first one. Never edit this file to make a change pass."""

import dataclasses
import inspect
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import nrooks
from nrooks import latin

STORED = Path(__file__).parents[2] / "tests" / "fixtures" / "released-1"
ROOKS = [[0, 0], [1, 0], [1, 1]]
BOUNDS = {"l_bounds": None, "u_bounds": None, "log": False}
REQUIRED = inspect.Parameter.empty


@pytest.mark.parametrize(
    ("function", "positional", "keywords"),
    [
        (nrooks.min_moves, {"rooks": REQUIRED}, {"size": None, "method": "auto"}),
        (nrooks.Board, {"rooks": REQUIRED, "size": None}, {}),
        (nrooks.Board.parse, {"text": REQUIRED}, dict.fromkeys(["size", "base", "header", "form"])),
        (nrooks.Board(ROOKS).min_moves, {}, {"method": "auto"}),
        (nrooks.Board(ROOKS).plan, {}, {}),
        (nrooks.Board(ROOKS).verify, {"plan": REQUIRED}, {}),
        (nrooks.Board(ROOKS).explain, {}, {}),
        (nrooks.Board(ROOKS).replay, {"path": REQUIRED, "plan": None}, {}),
        (nrooks.Plan, {"board": REQUIRED}, {}),
        (nrooks.Board(ROOKS).plan().steps, {}, {}),
        (nrooks.Verdict, dict.fromkeys(["kind", "message", "moves", "index"], REQUIRED), {}),
        (latin.check, {"sample": REQUIRED}, BOUNDS | {"strata": None, "atol": 0.0}),
        (
            latin.extend,
            {"sample": REQUIRED, "n_total": REQUIRED},
            BOUNDS | {"atol": 0.0, "rng": None, "strict": False, "optimize": False},
        ),
        (latin.repair, {"sample": REQUIRED}, BOUNDS | {"centered": False}),
    ],
)
def test_signatures(function, positional, keywords):
    found = inspect.signature(function).parameters
    leading = list(found.values())[: len(positional)]
    assert [each.name for each in leading] == list(positional)
    assert all(each.kind == each.POSITIONAL_OR_KEYWORD for each in leading)
    released = positional | keywords
    assert {name: found[name].default for name in released} == released
    assert all(each.default is not REQUIRED for name, each in found.items() if name not in released)


def test_names():
    assert {"Board", "Error", "ParseWarning", "Plan", "Verdict", "latin", "min_moves"} <= set(
        nrooks.__all__
    )
    assert {"Extension", "NotLatinWarning", "Report", "check", "extend", "repair"} <= set(
        latin.__all__
    )
    assert isinstance(nrooks.__version__, str)
    assert issubclass(nrooks.Error, ValueError)
    assert issubclass(nrooks.ParseWarning, UserWarning)
    assert issubclass(latin.NotLatinWarning, UserWarning)


def test_boards():
    for method in ["auto", "counting", "sorting"]:
        assert nrooks.min_moves(ROOKS, size=3, method=method) == 3
    board = nrooks.Board(np.array(ROOKS), (3, 4))
    assert (len(board), board.size, board.min_moves()) == (3, (3, 4), 3)
    assert (board.rooks.tolist(), board.rooks.dtype) == (ROOKS, np.int64)
    assert len({board, nrooks.Board(ROOKS, size=(3, 4))}) == 1
    assert repr(board) == f"Board({ROOKS}, size=(3, 4))"
    assert isinstance(board.explain(), str)
    assert isinstance(board._repr_html_(), str)
    texts = {"list": "[[1,1]]", "json": "{rooks:[[1,1]]}", "table": "1,1", "judge": "1\n1 1"}
    for form, text in (texts | {"grid": b"R"}).items():
        assert nrooks.Board.parse(text, size=1, base=1, header=False, form=form).min_moves() == 0
    with pytest.warns(nrooks.ParseWarning):
        nrooks.Board.parse("0,1\n1,0")
    with pytest.raises(nrooks.Error):
        nrooks.Board([[0, 0], [0, 0]])
    with pytest.raises(TypeError):
        nrooks.Board(None)


def test_plans_and_verdicts():
    board = nrooks.Board([[0, 0], [0, 1]])
    plan = nrooks.Plan(board)
    assert (plan.moves, plan.slides.shape, plan.targets.shape) == (1, (1, 5), (2, 2))
    assert plan.slides.dtype == plan.targets.dtype == np.int64
    assert next(plan.steps()) in [(0, "D"), (1, "D")]
    assert isinstance(plan._repr_html_(), str)
    for moves in [plan, plan.slides, plan.steps(), "1\n1 D\n", b"1\n1 D\n"]:
        verdict = board.verify(moves)
        assert verdict
        assert (verdict.kind, verdict.is_minimal, verdict.moves) == ("minimal", True, 1)
        assert (str(verdict), verdict.index) == (verdict.message, None)
    wrong = [[], [(0, "D"), (0, "U"), (0, "D")], [(0, "L")]]
    assert [board.verify(moves).kind for moves in wrong] == ["not peaceful", "longer", "illegal"]
    assert board.replay("a.html") is board.replay(Path("a.svg"), plan) is None
    assert Path("a.svg").read_text().startswith("<svg")


def test_designs():
    sample, bounds = [[4.5], [5.5]], {"l_bounds": 0, "u_bounds": [10], "log": [False]}
    report = latin.check(sample, **bounds, strata=3, atol=0.1)
    assert not report
    fields = (False, 3, [1 / 3], [[0, 2]], [[[0, 1]]], False, pytest.approx(0.0608333))
    assert dataclasses.astuple(report)[:7] == fields
    assert report == latin.Report(*fields)
    names = "is_latin strata share_filled empty_strata clashes rests_on_rounding discrepancy"
    assert tuple(getattr(report, name) for name in names.split()) == fields

    result = latin.extend(sample, 3, **bounds, atol=0.1, rng=1, strict=True, optimize=True)
    assert (result.sample.shape, result.sample.dtype) == ((3, 1), np.float64)
    assert (result.dropped.shape, result.dropped.dtype) == ((1,), np.intp)
    assert (result.is_latin, result.proved_fewest) == (True, True)
    assert latin.Extension(result.sample, result.dropped, True, False).is_latin
    with warnings.catch_warnings(record=True, action="always") as caught:
        latin.extend(sample, 3, **bounds, rng=np.random.default_rng(0))
    assert [each.category for each in caught] == [latin.NotLatinWarning]
    assert latin.extend(np.float32([[0.3]]), 2).sample.dtype == np.float32
    assert latin.repair(sample, **bounds, centered=True).tolist() == [[2.5], [7.5]]


def test_stored_pickles():
    board, plan, verdict, report, extension = pickle.loads((STORED / "all.pickle").read_bytes())
    assert board == nrooks.Board(ROOKS, (3, 4))
    assert board.verify(plan) == verdict
    assert report == latin.check([[0.1], [0.2]])
    assert (extension.sample.shape, extension.sample[0, 0], extension.is_latin) == (
        (2, 1),
        0.1,
        True,
    )
