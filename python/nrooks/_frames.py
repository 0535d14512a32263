"""Tables by column, each given back as the kind that it came as.

pandas and Polars are never imported: if a user has a frame, its module is loaded already.
"""

import sys
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _native

Columns: TypeAlias = dict[Any, NDArray[Any]]


class Frame(Protocol):
    """The user's table, which is never changed."""

    names: list[Any]

    def column(self, name: Any) -> NDArray[Any]: ...

    def grown(self, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        """The `kept` rows and `count` more, which are null in the columns that `new` lacks."""

    def changed(self, columns: Columns) -> Any:
        """The same rows, with these columns in place of their own."""

    def with_column(self, name: Any, values: NDArray[Any]) -> "Frame":
        """The same rows with this column, which may be new."""

    def taken(self, rows: NDArray[np.intp]) -> Any:
        """Those rows as they stand."""


def of(table: Any, factors: list[Any] | None, added: int = 0) -> Frame:
    """An array's columns are the `factors` in order, or all but the last that were `added`."""
    kinds: dict[str, Callable[[Any, Any], Frame]] = {"pandas": _Pandas, "polars": _Polars}
    for module, kind in kinds.items():
        if module in sys.modules and isinstance(table, sys.modules[module].DataFrame):
            return kind(table, sys.modules[module])
    return _Dict(table) if isinstance(table, Mapping) else _Array.of(table, factors, added)


def labels(table: Any, rows: int) -> NDArray[Any]:
    """What the rows go by, if no column holds ids."""
    return np.asarray(table.index) if hasattr(table, "iloc") else np.arange(rows)


def last_rows(table: Any, count: int) -> Any:
    if isinstance(table, Mapping):
        return {name: last_rows(column, count) for name, column in table.items()}
    return getattr(table, "iloc", table)[len(table) - count :]


def next_ids(name: Any, old: NDArray[Any], count: int) -> NDArray[Any] | None:
    """As the command goes on with a first column of ids."""
    ids = _native.next_ids(str(name), [str(cell) for cell in old], count)
    if ids is None:
        return None
    are_numbers = old.dtype.kind in "iuf" or len(old) == 0 or not isinstance(old[0], str)
    return np.array(ids).astype(np.int64 if are_numbers else object)


class _Pandas:
    def __init__(self, frame: Any, module: Any) -> None:
        self._frame, self._pd = frame, module
        self.names: list[Any] = list(frame.columns)
        if not frame.columns.is_unique:
            raise _native.Error("several columns have the same name")

    def column(self, name: Any) -> NDArray[Any]:
        return np.asarray(self._frame[name])

    def grown(self, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        old = self._frame.iloc[kept].reset_index(drop=True)
        whole = old.reindex(range(len(old) + count))
        for name in self.names:
            column = old[name]
            if name in new:
                whole[name] = self._joined(column, new[name])
            elif isinstance(column.dtype, np.dtype) and column.dtype.kind in "iub":
                # NumPy's integers and bools have no null, and pandas' own do.
                whole[name] = column.convert_dtypes().reindex(whole.index)
        whole.index = self._index(kept, count)
        whole.attrs = self._frame.attrs
        return whole

    def changed(self, columns: Columns) -> Any:
        frame = self._frame.copy()
        for name, values in columns.items():
            frame[name] = self._like(frame[name], values).array
        return frame

    def with_column(self, name: Any, values: NDArray[Any]) -> Frame:
        frame = self._frame.copy()
        frame[name] = values
        return _Pandas(frame, self._pd)

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._frame.iloc[rows].copy()

    def _joined(self, old: Any, values: NDArray[Any]) -> Any:
        new = self._like(old, values)
        if isinstance(old.dtype, self._pd.CategoricalDtype):
            old = old.astype(new.dtype)
        return self._pd.concat([old, new], ignore_index=True) if len(old) else new

    def _like(self, old: Any, values: NDArray[Any]) -> Any:
        """`values` in the type of `old`, if that holds them."""
        new = self._pd.Series(values)
        if isinstance(old.dtype, self._pd.CategoricalDtype):
            missing = new[~new.isin(old.cat.categories)].unique()
            return new.astype(old.cat.add_categories(missing).dtype)
        if (len(old) == 0 and old.dtype == object) or (
            new.dtype.kind == "O" and old.dtype.kind != "O"
        ):
            return new
        if old.dtype.kind in "iu":
            limits = np.iinfo(getattr(old.dtype, "numpy_dtype", old.dtype))
            if new.dtype.kind != "i" or not new.between(limits.min, limits.max).all():
                return new
        return new.astype(old.dtype)

    def _index(self, kept: NDArray[np.intp], count: int) -> Any:
        index = self._frame.index
        if index.dtype.kind in "iu":
            start = index.max() + 1 if len(index) else 0
            new: Any = range(start, start + count)
        else:
            new = next_ids(index.name, np.asarray(index), count)
            new = range(len(index), len(index) + count) if new is None else new
        return index[kept].append(self._pd.Index(new, name=index.name))


class _Polars:
    def __init__(self, frame: Any, module: Any) -> None:
        self._frame, self._pl = frame, module
        self.names: list[Any] = frame.columns

    def column(self, name: Any) -> NDArray[Any]:
        return np.asarray(self._frame[name].to_numpy())

    def grown(self, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        columns = []
        for old in self._frame[kept].get_columns():
            added = self._like(old, new[old.name]) if old.name in new else old.clear(count)
            columns.append(self._pl.concat([old.cast(added.dtype), added]))
        return self._pl.DataFrame(columns)

    def changed(self, columns: Columns) -> Any:
        frame = self._frame
        return frame.with_columns(self._like(frame[name], new) for name, new in columns.items())

    def with_column(self, name: Any, values: NDArray[Any]) -> Frame:
        is_typed = name in self.names and self._frame[name].null_count() < len(values)
        old = self._frame[name] if is_typed else self._pl.Series(name, [], self._pl.String)
        return _Polars(self._frame.with_columns(self._like(old, values)), self._pl)

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._frame[rows]

    def _like(self, old: Any, values: NDArray[Any]) -> Any:
        """`values` in the type of `old`, if that holds them."""
        is_text = values.dtype == object
        new = self._pl.Series(old.name, [str(cell) for cell in values] if is_text else values)
        cast = new.cast(old.dtype, strict=False)
        is_cut = old.dtype.is_integer() and not new.dtype.is_integer()
        is_untyped = len(old) == 0 and old.dtype == self._pl.String
        return new if cast.null_count() or (len(new) and (is_cut or is_untyped)) else cast


class _Dict:
    def __init__(self, table: Mapping[Any, Any]) -> None:
        self._columns: Columns = {name: _array(column) for name, column in table.items()}
        self.names: list[Any] = list(table)
        shapes = {column.shape for column in self._columns.values()}
        if len(shapes) > 1 or any(len(shape) != 1 for shape in shapes):
            raise _native.Error("each column must be a list, and all must be as long")

    def column(self, name: Any) -> NDArray[Any]:
        return self._columns[name]

    def grown(self, kept: NDArray[np.intp], new: Columns, count: int) -> Any:
        def joined(name: Any, old: NDArray[Any]) -> NDArray[Any]:
            added = new.get(name, np.full(count, np.nan if old.dtype.kind in "iuf" else None))
            return np.concatenate([old[kept], added]) if len(kept) else added

        return self._table({name: joined(name, old) for name, old in self._columns.items()})

    def changed(self, columns: Columns) -> Any:
        return self._table({name: np.array(old) for name, old in self._columns.items()} | columns)

    def with_column(self, name: Any, values: NDArray[Any]) -> Frame:
        return type(self)(self._columns | {name: values})

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._table({name: column[rows] for name, column in self._columns.items()})

    def _table(self, columns: Columns) -> Any:
        return columns


class _Array(_Dict):
    @classmethod
    def of(cls, table: Any, names: list[Any] | None, added: int) -> Frame:
        _convert.check_unmasked(table, "sample")
        array = _array(table)
        if names is None:
            names = list(range(array.shape[1] if array.ndim == 2 else 1))
        elif array.ndim == 2 and len(names) - added <= array.shape[1] < len(names):
            names = names[: array.shape[1]]
        if array.size and (array.ndim != 2 or array.shape[1] != len(names)):
            raise _native.Error(f"sample must have the shape (n, {len(names)}), not {array.shape}")
        return cls(dict(zip(names, array.reshape(-1, len(names)).T, strict=True)))

    def _table(self, columns: Columns) -> Any:
        return np.column_stack(list(columns.values()))


def _array(items: Any) -> NDArray[Any]:
    """Beside a text, NumPy would turn numbers into texts too."""
    array = np.asarray(items)
    return np.asarray(items, object) if array.dtype.kind in "US" else array
