import base64
import inspect
import itertools
import pickle
import re
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.stats import wasserstein_distance

import nrooks

ROOKS = [[0, 1], [0, 2], [2, 2]]


def random_rooks(rng, count, rows, cols):
    return np.column_stack(np.divmod(rng.choice(rows * cols, count, replace=False), cols))


@pytest.mark.parametrize("seed", range(60))
def test_counts_match_an_assignment_solver(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(1, 60))
    size = tuple(count + rng.integers(0, 9, 2) * (seed % 2))
    rooks = random_rooks(rng, count, count // 3 + 1, count)
    costs = [abs(rooks[:, [axis]] - np.arange(size[axis])) for axis in (0, 1)]
    expected = sum(cost[linear_sum_assignment(cost)].sum() for cost in costs)

    board = nrooks.Board(rooks, size)
    plan = board.plan()
    assert nrooks.min_moves(rooks, size=size) == board.min_moves() == plan.moves == expected
    assert board.verify(plan).moves == board.verify(plan.steps()).moves == expected
    assert board.verify(plan)
    assert all(len(set(lines)) == count for lines in plan.targets.T)


@pytest.mark.parametrize("method", ["auto", "counting", "sorting"])
@pytest.mark.parametrize("count", [500, 400_000])
def test_counts_match_the_wasserstein_distance(method, count):
    rooks = random_rooks(np.random.default_rng(0), count, count, count).astype(np.int32)
    expected = sum(wasserstein_distance(lines, np.arange(count)) for lines in rooks.T) * count
    assert nrooks.min_moves(rooks, method=method) == round(expected)


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefd", ">i4", ">u8", object])
def test_any_type_and_layout(dtype):
    array = np.array(ROOKS, dtype)
    wide = np.repeat(array, 2, axis=1)
    for rooks in [array, np.asfortranarray(array), wide[:, ::2], array[::-1].copy()[::-1]]:
        rooks.flags.writeable = False
        assert nrooks.Board(rooks).rooks.tolist() == ROOKS
        assert nrooks.min_moves(rooks) == 3


def test_other_containers():
    rows, cols = zip(*ROOKS, strict=True)
    unaligned = np.frombuffer(b"x" + np.int32(ROOKS).tobytes(), np.int32, offset=1).reshape(3, 2)
    for rooks in [
        zip(rows, cols, strict=True),
        unaligned,
        pd.DataFrame(ROOKS),
        pd.DataFrame(ROOKS, dtype="Int64"),
        pd.DataFrame({"name": list("abc"), "Col": cols, "Row": rows}),
        pl.DataFrame({"y": cols, "x": rows}),
    ]:
        assert nrooks.Board(rooks).rooks.tolist() == ROOKS


@pytest.mark.parametrize(
    ("rooks", "options", "message"),
    [
        ([], {}, "no rooks"),
        ([[0, 0], [0, 0]], {}, "rooks 0 and 1 share"),
        (np.int32([[0, 0], [-1, 1]]), {}, r"rook 1 at \(-1, 1\)"),
        (np.int32([[-2, 0]]), {"size": 2**32 - 1}, r"\(-2, 0\)"),
        (np.int8([[0, -1]]), {"size": 300}, r"\(0, -1\)"),
        ([[0, 0], [2**32 + 1, 1]], {}, "4294967297"),
        (np.uint64([[2**64 - 1, 0]]), {}, "18446744073709551615"),
        ([[10**400, 0]], {}, "off any board"),
        ([[0, 0], [1.5, 1]], {}, "1.5 is not a whole"),
        ([[np.nan, 0]], {}, "nan"),
        ([[np.inf, 0]], {}, "inf"),
        (np.ma.masked_equal([[0, 0]], 0), {}, "masked"),
        ([[0, 0], [1]], {}, "differ in length"),
        ([0, 0], {}, "shape"),
        (pd.DataFrame([[0, 0, 0]]), {}, "shape"),
        (pd.DataFrame([[0, 0, 0]], columns=["row", "col", "ROW"]), {}, "could be the row"),
        (pl.DataFrame({"col": [0, 1], "rank": [0, 0]}), {}, "`col` stands where the row"),
        ([[0, 0]], {"size": -1}, "size"),
        ([[0, 0]], {"size": 2**32}, "size"),
        ([[0, 0]], {"size": 2, "method": "counting"}, "spare lines"),
        ([[0, 0]], {"method": "magic"}, "method"),
    ],
)
def test_bad_values(rooks, options, message):
    assert issubclass(nrooks.Error, ValueError)
    with pytest.raises(nrooks.Error, match=message):
        nrooks.min_moves(rooks, **options)


@pytest.mark.parametrize(
    "rooks", [None, 3, "[[0,0]]", {0: 0}, [["0", "0"]], [[None, 0]], [[0j, 0]], [[False, False]]]
)
def test_wrong_types(rooks):
    with pytest.raises(TypeError):
        nrooks.min_moves(rooks)


@pytest.mark.parametrize("options", [{"size": 1.0}, {"size": "1"}, {"size": True}, {"method": 1}])
def test_wrong_types_of_options(options):
    with pytest.raises(TypeError):
        nrooks.min_moves([[0, 0]], **options)


def test_each_column_of_a_frame_keeps_its_type():
    with pytest.raises(TypeError):
        nrooks.min_moves(pl.DataFrame({"row": [False, True], "col": [0, 0]}))


def test_parse_advises_in_python():
    with pytest.raises(nrooks.Error, match=r"(?s)line 1, column 8.*use base=1"):
        nrooks.Board.parse("[[1,1],[2,2]]")
    assert nrooks.Board.parse("[[1,1],[2,2]]".encode("utf-16"), base=1).min_moves() == 0
    with pytest.warns(nrooks.ParseWarning, match="header=True"):
        nrooks.Board.parse("0,1\n0,0")
    assert len(nrooks.Board.parse("0,1\n0,0", header=True)) == 1


def test_verdicts():
    board = nrooks.Board([[0, 0], [0, 1]])
    assert board.verify("1\n2 D\n").kind == "minimal"
    assert board.verify([]).kind == "not peaceful"
    assert not board.verify(np.array([[0, 0, 0, 1, 1]]))
    endless = board.verify(itertools.chain([(0, "D")], itertools.repeat((0, "U"))))
    assert (endless.kind, endless.index, endless.moves) == ("illegal", 2, 2)
    for plan in [[(0, "X")], [(-1, "D")], [(0, 0, 0, 1)], "1\n"]:
        with pytest.raises(nrooks.Error):
            board.verify(plan)
    with pytest.raises(TypeError):
        board.verify(3)


def test_steps_are_lazy():
    plan = nrooks.Board(np.argwhere(np.ones((400, 400)))).plan()
    assert plan.moves == 400**4 - 400**3
    assert next(plan.steps()) == (159_999, "D")


def test_boards_and_plans_pickle():
    board = nrooks.Board(ROOKS, (3, 4))
    assert {pickle.loads(pickle.dumps(board)), board} == {board}
    assert board != nrooks.Board(ROOKS)
    assert pickle.loads(pickle.dumps(board.plan())).moves == board.min_moves()


def test_replay():
    board = nrooks.Board(ROOKS)
    board.replay(Path("a.svg"), [(0, "R")])
    assert "runs into rook 1" in Path("a.svg").read_text()
    with pytest.raises(nrooks.Error, match="must end in"):
        board.replay("a.png")
    assert not Path("a.png").exists()


def test_drawings_share_nothing_with_the_page_around_them():
    def diagonal(count):
        return nrooks.Board([[rook, 0] for rook in range(count)])

    for drawing, moves in [(diagonal(3), False), (diagonal(3).plan(), True)]:
        data = re.fullmatch('<img alt="[^"]+" src="data:[^,]+,(.*)">', drawing._repr_html_())[1]
        picture = base64.b64decode(data).decode()
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert ("animateTransform" in picture) == moves
        assert not re.search(r"\bid=|class=|<style|<script", picture)
    still = diagonal(60)._repr_html_()
    assert base64.b64decode(still.split(",")[1]).count(b"<circle") == 60
    frame = "<details><summary>[^<>]*</summary><iframe [^<>]*sandbox=[^<>]*></iframe></details>"
    assert re.fullmatch(frame, diagonal(60).plan()._repr_html_().removeprefix(still))
    assert diagonal(1001).plan()._repr_html_() is None
    assert diagonal(1001)._repr_html_() is None


PEAK_GROWTH = """
import re, sys, numpy as np, nrooks
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
# The array is large, so that the few megabytes of a first call's code and threads hardly count.
rooks = np.empty((16_000_000, 2), np.int32, order=sys.argv[1])
for row in range(4000):
    rooks[4000 * row :][:4000] = np.column_stack([np.full(4000, row), np.arange(4000)])
before = peak()
nrooks.min_moves(rooks)
print((peak() - before) / rooks.nbytes)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak of memory from /proc")
def test_a_contiguous_int32_array_is_not_copied():
    def growth(order):
        return float(subprocess.check_output([sys.executable, "-c", PEAK_GROWTH, order]))

    # The other layout is copied in Rust, which shows that the gauge would see it.
    assert growth("C") < 0.5 < 0.9 < growth("F")


def test_a_long_call_releases_the_gil():
    rooks = np.argwhere(np.ones((2000, 2000))).astype(np.int32, order="C")
    # With no forced switches, this thread runs again only if the other lets go of the GIL.
    results = []
    worker = threading.Thread(
        target=lambda: results.append(nrooks.min_moves(rooks, method="sorting"))
    )
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        ran_meanwhile = not results
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile
    assert results == [2000**4 - 2000**3]


def test_everything_public_has_an_example():
    things = [getattr(module, name) for module in (nrooks, nrooks.latin) for name in module.__all__]
    for owner in filter(inspect.isclass, list(things)):
        names = vars(owner).keys() - getattr(owner, "__dataclass_fields__", {}).keys()
        things += [vars(owner)[name] for name in names if not name.startswith("_")]
    assert len(things) > 20
    assert [thing for thing in things if ">>>" not in (inspect.getdoc(thing) or "")] == []
