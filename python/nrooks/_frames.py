"""Reads and edits a user's table by column, keeping the kind of table and the columns' types.

A column is widened only if its type cannot hold the new values exactly. pandas and Polars are never
imported: if a user has a frame, its module is loaded already.
"""

import contextlib
import sys
import warnings
from collections.abc import Iterable, Mapping, Sized
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _native

Columns: TypeAlias = dict[Any, NDArray[Any]]

LARGEST_EXACT = 2**53


class UserTable(Protocol):
    """A common interface to the user's table: a pandas or Polars frame, a dict or an array."""

    names: list[Any]

    def column(self, name: Any) -> NDArray[Any]: ...

    def taken(self, rows: NDArray[np.intp]) -> Any:
        """Returns the `rows` as a table of the type that the user gave, such as a pandas frame."""

    def edited(self, changed: Columns, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        """Returns an edited copy of the table, of the type that the user gave.

        The columns in `changed` replace those of the same name, or are added. Only the old rows
        listed in `kept` stay. Then `count` rows are appended, with their cells from `new`, or with
        nulls in a column that `new` lacks.
        """

    def put(self, name: Any, cells: NDArray[Any]) -> None:
        """Sets or adds a column in place. Use this only on a table that nrooks has made."""


def of(table: Any, factors: list[Any] | None, added: int = 0) -> UserTable:
    """Wraps a pandas or Polars frame, a dict or an array as a `UserTable`.

    An array's columns are named after the `factors`, in order. The last `added` factors are new, so
    the array may lack their columns.
    """
    if "pandas" in sys.modules and isinstance(table, sys.modules["pandas"].DataFrame):
        return _Pandas(table)
    if "polars" in sys.modules and isinstance(table, sys.modules["polars"].DataFrame):
        return _Polars(table)
    if isinstance(table, Mapping):
        return _Dict(table)
    _convert.check_unmasked(table, "sample")
    array = array_of(table)
    names = factors or list(range(array.shape[1] if array.ndim == 2 else 1))
    if array.ndim == 2 and len(names) - added <= array.shape[1] < len(names):
        names = names[: array.shape[1]]
    if array.size and (array.ndim != 2 or array.shape[1] != len(names)):
        raise _native.Error(f"sample must have the shape (n, {len(names)}), not {array.shape}")
    return Array(dict(zip(names, array.reshape(-1, len(names)).T, strict=True)))


def is_null(cell: Any) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def length(table: UserTable) -> int:
    return len(table.column(table.names[0])) if table.names else 0


def number_as(rows: Any, table: Any, id_name: Any) -> None:
    """Copies the run ids and pandas index of the last rows of `table` to `rows`, in place.

    `rows` is a separate table that holds those same runs.
    """
    whole = of(table, None)
    start = length(whole) - length(of(rows, None))
    if hasattr(rows, "iloc") and hasattr(table, "iloc"):
        rows.index = table.index[start:]
    if id_name is not None and id_name != getattr(getattr(rows, "index", None), "name", None):
        of(rows, None).put(id_name, whole.column(id_name)[start:].copy())


def are_filled(cells: NDArray[Any]) -> NDArray[np.bool_]:
    return differing(np.full(len(cells), np.nan), cells)


def with_cells(old: NDArray[Any] | None, size: int, rows: Any, cells: NDArray[Any]) -> NDArray[Any]:
    """Returns a column of length `size` that has `cells` in `rows`.

    Its other rows are as in `old`, or are null if `old` is None.
    """
    old = _nulls(cells, size) if old is None else old
    kind = common_type(old, cells)
    column = _objects(old) if kind.kind == "O" else old.astype(kind)
    column[rows] = _objects(cells) if kind.kind == "O" else cells
    return column


def differing(old: NDArray[Any], new: NDArray[Any]) -> NDArray[np.bool_]:
    """For each row, whether the two columns differ. Two nulls count as equal."""
    if old.dtype.kind in "iuf" and new.dtype.kind in "iuf":
        return np.asarray((old != new) & ~(np.isnan(old) & np.isnan(new)))
    pairs = zip(old.tolist(), new.tolist(), strict=True)
    return np.array([not (is_null(b) if is_null(a) else _is_same(a, b)) for a, b in pairs], bool)


def _holds(cast: Any, values: NDArray[Any]) -> bool:
    """Whether converting `values` to another type lost nothing. `cast` is the converted copy.

    The check relies on Python, which compares even numbers of different types without rounding.
    """
    return not differing(np.asarray(cast), values).any()


def _is_same(a: Any, b: Any) -> bool:
    if a is b or isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return a is b
    return not is_null(b) and isinstance(a, bool) == isinstance(b, bool) and bool(a == b)


class _Pandas:
    def __init__(self, frame: Any) -> None:
        if not frame.columns.is_unique:
            raise _native.Error("several columns have the same name")
        self._given = frame
        self._pd = sys.modules["pandas"]
        # If the index holds ids, it is treated as a first column, so that every rule about a column
        # of ids applies to it.
        self._id_name = frame.index.name if _has_ids_in_index(frame) else None
        self._frame = frame if self._id_name is None else frame.reset_index()
        self.names: list[Any] = list(self._frame.columns)

    def _as_given(self, frame: Any) -> Any:
        return frame if self._id_name is None else frame.set_index(self._id_name)

    def column(self, name: Any) -> NDArray[Any]:
        column = self._frame[name]
        # NumPy would round the integers to floats if the column also holds a null.
        is_gapped = column.dtype.kind in "iu" and column.hasnans
        return np.asarray(column.astype(object) if is_gapped else column)

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._given.iloc[rows].copy()

    def edited(self, changed: Columns, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        frame = self._frame.copy()
        for name, values in changed.items():
            frame[name] = self._like(frame.get(name), values).array
        if count == 0 and len(kept) == len(frame):
            return self._as_given(frame)
        old = frame.iloc[kept].reset_index(drop=True)
        whole = old.reindex(range(len(old) + count))
        for name, column in old.items():
            if name in new:
                added = self._like(column, new[name])
                parts = [column.astype(added.dtype) if added.dtype == "category" else column, added]
                whole[name] = self._pd.concat(parts, ignore_index=True) if len(old) else added
            elif isinstance(column.dtype, np.dtype) and column.dtype.kind in "iub":
                # NumPy's integers and bools cannot be null, so use pandas' nullable types.
                whole[name] = column.convert_dtypes().reindex(whole.index)
        whole.index = self._index(frame.index, kept, count)
        whole.attrs = frame.attrs
        return self._as_given(whole)

    def put(self, name: Any, cells: NDArray[Any]) -> None:
        self._given[name] = self._like(self._given.get(name), cells).array

    def _like(self, old: Any, values: NDArray[Any]) -> Any:
        new = self._pd.Series(values)
        if old is None or (len(old) == 0 and old.dtype == object):
            return self._inferred(new)
        if isinstance(old.dtype, self._pd.CategoricalDtype):
            missing = new[~new.isin(old.cat.categories)].dropna().unique()
            return new.astype(old.cat.add_categories(missing).dtype)
        with contextlib.suppress(TypeError, ValueError), warnings.catch_warnings(action="ignore"):
            if _holds(cast := new.astype(old.dtype), values):
                return cast
        return self._inferred(new)

    def _inferred(self, series: Any) -> Any:
        """Gives a series of objects a plain type, unless floats would round one of its integers."""
        inferred = series.infer_objects()
        return series if inferred.dtype.kind == "f" and _rounds_an_integer(series) else inferred

    def _index(self, index: Any, kept: NDArray[np.intp], count: int) -> Any:
        if index.nlevels > 1:
            levels = map(index.get_level_values, range(index.nlevels))
            grown = [[*level[kept], *_next_labels(level, [None] * count)] for level in levels]
            return self._pd.MultiIndex.from_arrays(grown, names=index.names)
        new: Any
        if index.dtype.kind in "iu":
            start = index.max() + 1 if len(index) else 0
            new = range(start, start + count)
        elif index.dtype.kind in "mM":
            new = self._pd.array([None] * count, index.dtype)
        else:
            new = _next_labels(index, range(len(index), len(index) + count))
        return index[kept].append(self._pd.Index(new, name=index.name))


def _has_ids_in_index(frame: Any) -> bool:
    name = frame.index.name
    first = next(iter(frame.columns), None)
    return (
        isinstance(name, str)
        and name not in frame.columns
        and _native.is_id_name(name)
        and not _native.is_id_name(str(first))
        and frame.index.inferred_type in ("integer", "string")
        and frame.index.is_unique
    )


def _next_labels(labels: Any, otherwise: Sized) -> Any:
    """Returns labels for new rows that continue a pandas index, such as "r3" after "r1", "r2".

    `otherwise` has a fallback label for each new row. It is returned if the index's `labels` do not
    look like numbered ids.
    """
    ids = _native.next_ids(list(map(str, labels)), len(otherwise))
    return otherwise if ids is None else ids


class _Polars:
    def __init__(self, frame: Any) -> None:
        self._frame = frame
        self._pl = sys.modules["polars"]
        self.names: list[Any] = frame.columns

    def column(self, name: Any) -> NDArray[Any]:
        return self._cells(self._frame[name])

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._frame[rows]

    def edited(self, changed: Columns, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        olds = {name: self._frame[name] for name in self.names}
        for name, values in changed.items():
            olds[name] = self._like(olds.get(name, self._pl.Series(name, [])), values)
        columns = []
        for name, old in olds.items():
            added = self._like(old, new[name]) if name in new else old.clear(count)
            columns.append(self._pl.concat([self._widened(old[kept], added.dtype), added]))
        return self._pl.DataFrame(columns)

    def put(self, name: Any, cells: NDArray[Any]) -> None:
        column = self._like(self._frame.get_column(name, default=self._pl.Series(name, [])), cells)
        column = column.fill_nan(None) if column.dtype.is_float() else column
        if name in self.names:
            self._frame.replace_column(self.names.index(name), column)
        else:
            self._frame.insert_column(self._frame.width, column)

    def _widened(self, old: Any, dtype: Any) -> Any:
        """Casts the `old` cells to `dtype`, since a Polars column has only one type.

        Raises an error if the new type would not keep the meaning of the old cells.
        """
        are_numbers = old.dtype.is_numeric() and dtype.is_numeric()
        is_text = dtype == self._pl.String and not old.dtype.is_nested()
        if not (old.dtype == dtype or are_numbers or is_text or old.null_count() == len(old)):
            raise _native.Error(f"column {old.name} is {old.dtype}, but its new cells are {dtype}")
        return old.cast(dtype)

    def _cells(self, series: Any) -> NDArray[Any]:
        is_plain = series.dtype.is_integer() or series.dtype == self._pl.Boolean
        if series.dtype.is_float() or (is_plain and not series.null_count()):
            return np.asarray(series.to_numpy())
        return np.fromiter(series.to_list(), object, len(series))

    @staticmethod
    def _without_float(cell: Any) -> Any:
        if not isinstance(cell, float):
            return cell
        return int(cell) if cell.is_integer() else repr(cell)

    def _like(self, old: Any, values: NDArray[Any]) -> Any:
        cells: Any = values
        if values.dtype == object:
            cells = [None if is_null(cell) else cell for cell in values]
            if _rounds_an_integer(cells):
                # Polars would make floats of them all if one were a float.
                cells = [self._without_float(cell) for cell in cells]
        new = self._pl.Series(old.name, cells, strict=False)
        if old.null_count() == len(old) and old.dtype in (self._pl.Null, self._pl.String):
            return new
        with contextlib.suppress(self._pl.exceptions.PolarsError):
            if _holds(self._cells(cast := new.cast(old.dtype)), values):
                return cast
        return new


class _Dict:
    def __init__(self, table: Any) -> None:
        self._given = table
        self._columns: Columns = {name: array_of(column) for name, column in table.items()}
        self.names: list[Any] = list(table)
        shapes = {column.shape for column in self._columns.values()}
        if len(shapes) > 1 or any(len(shape) != 1 for shape in shapes):
            raise _native.Error("each column must be a list, and all must be as long")

    def column(self, name: Any) -> NDArray[Any]:
        return self._columns[name]

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._table({name: column[rows] for name, column in self._columns.items()})

    def edited(self, changed: Columns, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        def joined(name: Any, old: NDArray[Any]) -> NDArray[Any]:
            old = old[kept] if len(kept) < len(old) else old
            if count == 0:
                return old if name in changed else old.copy()
            added = new[name] if name in new else _nulls(old, count)
            with np.errstate(all="ignore"):
                is_narrow = old.dtype == np.float32 and added.dtype.kind == "f"
                if is_narrow and _holds(added.astype(old.dtype), added):
                    added = added.astype(old.dtype)
            if len(old) and common_type(old, added).kind == "O":
                old = _objects(old)
                added = _objects(added)
            return np.concatenate([old, added]) if len(old) else added

        return self._table(
            {name: joined(name, old) for name, old in (self._columns | changed).items()}
        )

    def put(self, name: Any, cells: NDArray[Any]) -> None:
        old = self._given.get(name)
        if isinstance(old, np.ndarray) and old.dtype == cells.dtype and old.flags.writeable:
            old[:] = cells
        else:
            self._given[name] = cells

    def _table(self, columns: Columns) -> Any:
        return columns


class Array(_Dict):
    def __init__(self, columns: Columns, *, is_all_floats: bool = False) -> None:
        super().__init__(columns)
        self.is_all_floats = is_all_floats

    def _table(self, columns: Columns) -> Any:
        table = np.column_stack(list(columns.values()))
        return (
            table.astype(np.float64, copy=False)
            if self.is_all_floats and table.dtype != np.float32
            else table
        )


def array_of(items: Any) -> NDArray[Any]:
    """Converts `items` to an array, which holds objects if any item is a string.

    NumPy would otherwise turn the numbers among the items into strings too.
    """
    try:
        array = np.asarray(items)
    except ValueError:
        raise _native.Error("the table's lists must be as long as each other") from None
    return np.asarray(items, object) if array.dtype.kind in "US" else array


def common_type(old: NDArray[Any], new: NDArray[Any]) -> np.dtype[Any]:
    """Returns a type that holds both columns, without turning a bool or a date into a number."""
    kinds = {old.dtype.kind, new.dtype.kind}
    return np.result_type(old, new) if len(kinds) == 1 or kinds <= set("iuf") else np.dtype(object)


def _rounds_an_integer(cells: Iterable[Any]) -> bool:
    """Whether one of the cells is an integer that a float cannot hold."""
    return any(isinstance(cell, int) and cell != float(cell) for cell in cells)


def largest(cells: NDArray[Any]) -> float:
    return float(np.abs(cells, dtype=np.float64).max(initial=0))


def _objects(cells: NDArray[Any]) -> NDArray[Any]:
    # `astype` would turn dates into integers.
    return np.fromiter(cells if cells.dtype.kind in "mM" else cells.tolist(), object, len(cells))


def _nulls(old: NDArray[Any], count: int) -> NDArray[Any]:
    if old.dtype.kind in "fmM":
        return np.full(count, np.nan if old.dtype.kind == "f" else "NaT", old.dtype)
    is_exact = old.dtype.kind in "iu" and largest(old) < LARGEST_EXACT
    return np.full(count, np.nan if is_exact else None)
