"""A table comes back with its old cells, its types and its index."""

import decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import nrooks
from nrooks import latin

X = {"x": "0:1"}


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
    table = kind(
        {name: list(column) for name, column in latin.new(3, factors=factors, rng=0).items()}
    )
    grown = latin.extend(table, 6, factors=factors, rng=0).sample
    assert latin.check(grown, factors=factors)
    assert pd.isna(list(grown["penalty"])).sum() == 2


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
