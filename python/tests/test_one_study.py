"""One table of cases, in which the command, pandas and Polars do and say the same."""

import decimal
import io
import os
import re
import subprocess
import sys
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import nrooks
from nrooks import latin

X = {"x": "0:1"}
FOUR = "run,x,y\n1,0.9,5\n2,0.1,6\n3,0.6,\n4,0.4,8\n"
STATUS = "run,x,z,status\n1,0.9,0.1,ok\n2,0.1,0.4,FAILED\n3,0.6,0.9,ok\n4,0.4,0.6,crash\n"
STAGED = "id,stage,x\nE1,1,0.1\nE2,1,0.9\nE3,2,0.3\nE4,2,0.6\n"
POOL = "site,x,soil,note\n" + "".join(
    f"{n + 1},{n * 7 % 20 / 20 + 0.01:.2f},{['clay', 'sand'][n % 2]},n{n}\n" for n in range(20)
)


@dataclass
class Case:
    """`says` is a part of some note, or of the error if it `is_refused`."""

    call: str
    table: str
    says: str
    size: int | list[int] | None = None
    factors: dict | list | None = field(default_factory=lambda: X)
    options: dict = field(default_factory=dict)
    is_refused: bool = False


CASES = {
    "doubled": Case("extend", FOUR, "Latin: 4 old rows and 4 new runs", 8),
    "clashing": Case("extend", FOUR, "the smallest exact size", 7, {"x": "0:4"}),
    "strict": Case("extend", FOUR, "gave up", 5, {"x": "0:2"}, {"strict": True}),
    "a name in another case": Case("extend", FOUR, "factors: x=0:1", 8, {"X": "0:1"}),
    "failed by id": Case("extend", FOUR, "1 row failed", 4, X, {"failed": [3]}),
    "failed by an empty cell": Case("extend", FOUR, "1 row failed", 4, X, {"failed": {"y": None}}),
    "failed by either of two cells": Case(
        "extend",
        STATUS,
        "2 rows failed",
        4,
        X | {"z": "0:1"},
        {"failed": {"status": ["failed", "crash"]}},
    ),
    "failed by a cell that no row has": Case(
        "check", STATUS, "no row has `FAIL` under status", None, X, {"failed": {"status": "FAIL"}}
    ),
    "an id that no row has": Case("check", FOUR, "no row is `9`", None, X, {"failed": [9]}, True),
    "an index before the ids": Case(
        "extend",
        "Unnamed: 0,run,x\n0,1,0.9\n1,2,0.1\n2,3,0.6\n3,4,0.4\n",
        "cannot tell which row `3` is",
        4,
        X,
        {"failed": [3]},
        True,
    ),
    "a first column that may hold results": Case(
        "extend", "y,x\n9,0.2\n3,0.7\n", "taken for ids", 4
    ),
    "stages go on": Case("extend", STAGED, "stages 3 to 4", [8, 16]),
    "a stage gets its run back": Case("extend", STAGED, "stage 1", 4, X, {"failed": ["E2"]}),
    "stages are judged": Case("check", STAGED, "ids: column id", None, X, {"stages": True}),
    "outside": Case("check", FOUR, "outside the bounds", None, {"x": "0:0.5"}, {}, True),
    "outside and kept": Case(
        "extend", FOUR, "2 rows outside", 4, {"x": "0:0.5"}, {"outside": "keep"}
    ),
    "two factors are added": Case(
        "extend",
        FOUR,
        "had one value",
        8,
        X | {"h": "25:80", "g": "choice:Ar:He"},
        {"was": {"h": 20, "g": "air"}},
    ),
    "an added factor has gaps": Case(
        "extend",
        "x,h\n0.1,\n0.6,\n0.3,30\n0.9,70\n",
        "first 2 runs",
        8,
        X | {"h": "25:80"},
        {"was": {"h": 20}},
    ),
    "an empty cell": Case(
        "check", FOUR, "column y: the cell is empty", None, {"y": "0:9"}, {}, True
    ),
    "an unknown label": Case(
        "check", STATUS, "`FAILED` is not a value", None, {"status": "choice:ok:crash"}, {}, True
    ),
    "integers in a range": Case("extend", "x\n2\n7\n", "holds only integers", 4, {"x": "0:10"}),
    "a distribution": Case("extend", FOUR, "is normal with mean", 8, {"x": "normal:0.5:0.5"}),
    "results on the default bounds": Case(
        "extend",
        "x,y\n0.1,0.61\n0.9,0.62\n",
        "`y` is not Latin on the default bounds",
        4,
        None,
        {},
        True,
    ),
    "repair with results": Case("repair", FOUR, "keep their cells under `y`", None, {"x": "0:2"}),
    "repair with none": Case("repair", "run,x,y\n1,0.1,\n2,0.2,\n", "moved 1 of 2"),
    "a pool": Case("select", POOL, "chose 4 of 20", 4, None),
    "a pool with categories": Case("select", POOL, "soil=choice:clay:sand", 4, ["x", "soil"]),
    "a pool and kept runs": Case(
        "select",
        POOL,
        "lose the pool's cells under `soil`, `note`",
        5,
        ["x"],
        {"keep": "site,x,y\n3,0.71,5\n4,0.06,6\n"},
    ),
}


@dataclass
class Said:
    notes: list[str]
    is_refused: bool = False
    warns: bool = False
    verdict: bool | None = None
    table: pd.DataFrame | None = None


def typed(value):
    return (
        ",".join(map(typed, value))
        if isinstance(value, list)
        else ""
        if value is None
        else str(value)
    )


def flags(case):
    named = case.factors or []
    yield from (
        f"--factor={n}={named[n]}" if isinstance(named, dict) else f"--factor={n}" for n in named
    )
    if case.size:
        yield f"--{'to' if case.call == 'extend' else 'runs'}={typed(case.size)}"
    for name, value in case.options.items():
        if name == "keep":
            Path("kept.csv").write_text(value)
            yield "--keep=kept.csv"
        elif isinstance(value, dict):
            yield from (f"--{name}={key}={typed(each)}" for key, each in value.items())
        else:
            yield f"--{name}" if value is True else f"--{name}={typed(value)}"


def by_command(case):
    command = [os.environ["NROOKS"], "latin", case.call, "-", *flags(case)]
    ran = subprocess.run(command, input=case.table, capture_output=True, text=True, check=False)
    lines = [line.split(": ", 1) for line in ran.stderr.splitlines() if not line.startswith(" ")]
    if ran.returncode == 2:
        told = [
            text.removeprefix("standard input: ")
            for kind, text in lines
            if kind in ("error", "help")
        ]
        return Said(told, is_refused=True)
    said = Said([text for _, text in lines], warns=any(kind == "warning" for kind, _ in lines))
    if case.call == "check":
        said.verdict = ran.returncode == 0
    else:
        said.table = pd.read_csv(io.StringIO(ran.stdout))
    return said


def by_python(case, read):
    options = {"factors": case.factors, **case.options}
    if "keep" in options:
        options["keep"] = read(io.StringIO(options["keep"]))
    sizes, seed = ([case.size], {"rng": 0}) if case.size else ([], {})
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            result = getattr(latin, case.call)(
                read(io.StringIO(case.table)), *sizes, **options, **seed
            )
        except nrooks.Error as error:
            return Said(str(error).splitlines(), is_refused=True)
    if case.call == "check":
        return Said(result.notes, warns=bool(caught), verdict=result.is_latin)
    # A repaired table has no notes but those of its warning.
    notes = getattr(
        result, "notes", [line for each in caught for line in str(each.message).splitlines()]
    )
    table = getattr(result, "sample", None) if case.call != "repair" else result
    text = table.write_csv() if isinstance(table, pl.DataFrame) else table.to_csv(index=False)
    return Said(notes, warns=bool(caught), table=pd.read_csv(io.StringIO(text)))


def plain(note):
    """Without what differs by design: how an option is spelled, and whether rows count from 0."""
    note = re.sub(r", use (--|\w+=|the ).*", ", use …", note)
    return (
        re.sub(r"(?<=: )\d[\w (),]*$|(?<=^row )\d+", "…", note)
        if "row" in note.split(":")[0]
        else note
    )


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv], ids=["pandas", "polars"])
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_frame_gets_what_a_file_does(case, read):
    file, frame = by_command(case), by_python(case, read)
    assert any(case.says in note for note in file.notes), file.notes
    assert (file.is_refused, frame.is_refused) == (case.is_refused, case.is_refused), frame.notes
    assert (frame.verdict, frame.warns) == (file.verdict, file.warns)
    expected = (
        file.notes[len(file.notes) - len(frame.notes) :] if case.call == "repair" else file.notes
    )
    assert list(map(plain, frame.notes)) == list(map(plain, expected))
    if file.table is not None:
        pd.testing.assert_frame_equal(frame.table, file.table, check_dtype=False, atol=1e-5)


@pytest.mark.filterwarnings("ignore::nrooks.latin.StudyWarning")
def test_a_series_is_aligned_by_its_index():
    table = pd.DataFrame({"run": [1, 2, 3, 4], "x": [0.9, 0.1, 0.6, 0.4]})
    for given, factors in (table, X), (table[["x"]], None):
        for mask in table.run == 1, (table.run == 1).astype("boolean").where(table.run < 4):
            new = latin.extend(given.sort_values("x"), 4, factors=factors, failed=mask).new
            assert 0.75 < np.asarray(new)[0, -1] < 1
    with pytest.raises(nrooks.Error, match="index does not match"):
        latin.check(table, factors=X, failed=(table.run == 1)[1:])
    assert latin.check(table[["x"]][::-1], failed=[0]).uncounted == [3]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, dict])
def test_no_old_integer_comes_back_changed(kind):
    table, factors = kind({"t": [2**53 + 1, 2**53 + 3]}), {"t": (0, 2**56)}
    assert not latin.check(table, factors=factors)
    with pytest.raises(nrooks.Error, match=f"cannot hold {2**53 + 1}"):
        latin.repair(table, factors=factors)
    with pytest.raises(nrooks.Error, match=f"cannot hold {2**53 + 1}"):
        latin.extend(table, 4, factors=factors, strict=True)
    with_ids = kind({"run": [2**53 + 1, 2**53 + 2], "x": [0.2, 0.7]})
    assert list(latin.extend(with_ids, 4, factors=X).sample["run"]) == [
        2**53 + n for n in range(1, 5)
    ]


CENTS = [decimal.Decimal(text) for text in ("0.11", "0.37", "0.62", "0.88")]


@pytest.mark.parametrize(
    "table",
    [
        pl.DataFrame({"x": pl.Series(CENTS, dtype=pl.Decimal(5, 2))}),
        pd.DataFrame({"x": CENTS}),
        pd.DataFrame({"x": np.float16(CENTS)}),
        pd.DataFrame({"x": pd.array(np.float32(CENTS), "Float32")}),
        pl.DataFrame({"x": np.float32(CENTS)}),
        {"x": np.float16(CENTS)},
        {"x": np.float32(CENTS)},
    ],
)
@pytest.mark.filterwarnings("ignore:.*rounded by more")
def test_a_claim_is_about_what_was_returned(table):
    def strata(result):
        values = np.array(list(map(float, result["x"])))
        return np.floor(values * len(values))

    grown = latin.extend(table, 400, factors=X, rng=0)
    assert grown.is_latin
    assert latin.check(grown.sample, factors=X)
    assert list(map(float, grown.sample["x"][:4])) == list(map(float, table["x"]))
    assert len(set(strata(grown.sample)[4:])) == 396
    repaired = latin.repair(table, factors={"x": (0, 4)})
    assert sorted(np.floor(list(map(float, repaired["x"])))) == [0, 1, 2, 3]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, dict])
@pytest.mark.parametrize("choices", [[None, "l1", "l2"], [None, 1, 2]])
def test_none_may_be_a_choice(kind, choices):
    factors = X | {"penalty": choices}
    table = kind({name: list(own) for name, own in latin.new(3, factors=factors, rng=0).items()})
    grown = latin.extend(table, 6, factors=factors, rng=0).sample
    assert latin.check(grown, factors=factors)
    assert pd.isna(list(grown["penalty"])).sum() == 2


@pytest.mark.parametrize(
    "law",
    [
        stats.poisson(30, loc=0.3),
        stats.randint(1, 9, loc=0.3),
        stats.rv_discrete(values=([1, 5], [0.3, 0.7])),
        stats.rv_discrete(values=([1, 2, 7], [0.3, 0.3, 0.4]))(loc=0.1),
        stats.truncate(stats.Normal(mu=50, sigma=5), 40, 60),
        stats.Binomial(n=10, p=0.3),
        stats.rv_histogram(([1, 0, 3, 2], [0, 1, 2, 3, 4])),
    ],
)
def test_a_distribution_has_its_own_quantiles(law):
    quantile = law.ppf if hasattr(law, "ppf") else law.icdf
    values = np.sort(latin.new(200, factors={"x": law}, rng=0)["x"])
    borders = quantile(np.linspace(1e-12, 1 - 1e-12, 201))
    assert ((borders[:-1] - 1e-9 <= values) & (values <= borders[1:] + 1e-9)).all()


CAPPED = """
import resource
from nrooks import latin
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for runs in 10**7, 2 * 10**6, 10**6, 10**5:
    try:
        print(len(latin.new(runs, factors=dict.fromkeys("abcdefghij", (0, 1)), effort=1e-3)["a"]))
    except MemoryError:
        print("no memory")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's cap on memory")
def test_too_little_memory_is_an_exception():
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    said = subprocess.check_output(
        [sys.executable, "-c", CAPPED], text=True, env=environment
    ).splitlines()
    assert (said[0], said[-1]) == ("no memory", "100000")


def test_too_many_values_are_refused():
    with pytest.raises(nrooks.Error, match="past the limit"):
        latin.new(10**4, factors={f"x{at}": (0, 1) for at in range(30_000)})


AB = {"a": (0, 10), "b": (0, 10)}
THREE = latin.new(3, factors=AB, rng=0)
KINDS = pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])


@KINDS
@pytest.mark.parametrize(
    "cells",
    [
        np.array(["2020-01-01", "2020-01-02", "2020-01-03"], "datetime64[ns]"),
        np.array([True, False, True]),
        np.array([2**60 + 1, 2**60 + 2, 2**60 + 3]),
        ["007", "ok", "9"],
    ],
)
def test_old_results_come_back_as_they_were(kind, cells):
    table = kind(THREE | {"t": cells})
    pool = latin.new(40, factors=AB, columns=["t"], rng=1, effort=0.01)
    chosen = latin.select(pool, 5, factors=AB, keep=table, rng=0, effort=0.01)
    for result in chosen, latin.extend(table, 6, factors=AB, rng=0):
        column = list(result.sample["t"])
        assert list(map(str, column[:3])) == list(map(str, table["t"]))
        assert all(pd.isna(cell) for cell in column[3:])


@KINDS
@pytest.mark.parametrize(
    ("cells", "factor", "was", "types"),
    [
        ([np.nan] * 3, [True, False], {"h": True}, {bool}),
        (None, ["x", "y", None], {"h": None}, None),
        (None, "1:3:int", {"h": 2}, {int}),
        (np.float32([0.1, 0.2, 0.3]), [0.1, 0.2, 0.3], None, {float}),
        (["007", "008", "009"], "7:9:int", None, {str}),
        ([True, False, True], "choice:true:false", None, {bool}),
    ],
)
def test_a_factor_comes_back_in_one_type_that_check_reads(kind, cells, factor, was, types):
    table = kind(THREE if cells is None else THREE | {"h": cells})
    given = {"factors": AB | {"h": factor}, "was": was}
    result = latin.extend(table, 6, rng=0, **given)
    assert result.is_latin
    assert latin.check(result.sample, **given).is_latin
    column = result.sample["h"]
    values = column.to_list() if kind is pl.DataFrame else column.tolist()
    assert types in (None, set(map(type, values)))
    assert cells is None or was or values[:3] == np.asarray(cells).tolist()


def test_a_polars_column_that_cannot_hold_a_pools_cells_is_refused():
    pool = latin.new(9, factors=AB, rng=1, effort=0.01) | {"t": np.arange(9) + 0.5}
    with pytest.raises(nrooks.Error, match="column t is Boolean"):
        latin.select(pool, 5, factors=AB, keep=pl.DataFrame(THREE | {"t": [True] * 3}))


def test_an_index_keeps_its_levels_and_its_type():
    frame = pd.DataFrame(THREE).assign(who=list("xyz"), day=pd.date_range("2020", periods=3))
    grown = latin.extend(frame.set_index(["run", "who"]), 6, factors=AB, rng=0).sample
    assert grown.reset_index()["run"].tolist() == [1, 2, 3, 4, 5, 6]
    grown = latin.extend(frame.set_index("day"), 6, factors=AB, rng=0).sample
    assert grown.index.dtype == frame["day"].dtype


def test_a_ragged_column_is_refused():
    with pytest.raises(nrooks.Error, match="as long"):
        latin.extend(THREE | {"t": [[1, 2], [3], [4]]}, 6, factors=AB)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("centered", [False, True])
def test_a_plain_array_is_repaired_as_a_study_is(order, centered):
    sample = np.array(np.random.default_rng(0).uniform(1, 9, (50, 3)), order=order)
    given = {"l_bounds": 1, "u_bounds": 9, "log": [False, True, False], "centered": centered}
    assert (latin.repair(sample, **given) == latin.repair(sample.tolist(), **given)).all()
    with pytest.raises(nrooks.Error, match=r"row 0, column 0: .* is outside the bounds"):
        latin.repair(sample)
