"""A table's columns on their way to the native study, and its edit on the way back."""

import itertools
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _native
from nrooks._changes import Changes
from nrooks._factors import Factor
from nrooks._frames import LARGEST_EXACT, Array, UserTable, array_of, common_type, is_null, largest
from nrooks._waiting import interruptibly

# Below this many runs² × factors, no call takes a tenth of a second unless it searches.
_MANY_TERMS = 10**6


@dataclass(frozen=True)
class Study:
    """It knows types, and no rule of a design."""

    frame: UserTable
    factors: list[Factor]
    native: _native.Study
    rows: int = 0
    changes: Changes | None = None

    def is_large(self, runs: int = 0) -> bool:
        return max(runs, self.rows) ** 2 * max(len(self.factors), 1) >= _MANY_TERMS

    def edited(self, edit: dict[str, Any], pool: UserTable | None = None) -> Any:
        """The user's kind of table, with `edit` applied."""
        given = {str(factor.name): factor.name for factor in self.factors}
        names = [*self.frame.names, *(given.get(name, name) for name in edit["new_columns"])]
        olds = {name: self.frame.column(name) for name in self.frame.names}

        def decoded(name: Any, kind: str, index: int, cells: Any) -> NDArray[Any]:
            is_level = False
            if kind == "pool" and pool is not None:
                cells = pool.column(pool.names[index])[edit["pool_rows"]]
            elif kind == "values":
                factor = self.factors[index]
                cells = factor.decode(cells)
                is_level = factor.domain is not None and factor.domain.is_discrete()
            elif kind == "earlier" and self.changes is not None:
                cells, is_level = [self.changes.earlier_value(cells)], True
            return _written_like(olds.get(name, np.empty(0)), array_of(cells), is_level=is_level)

        changed = {}
        for column, rows, cells in edit["changed"]:
            name, values = names[column], decoded(names[column], *cells)
            old = olds.get(name, np.empty(self.rows, values.dtype))
            changed[name] = old.astype(common_type(old, values))
            changed[name][rows] = values
        new = {names[column]: decoded(names[column], *cells) for column, cells in edit["added"]}
        # A pool's empty column says nothing of its type, but None may be a factor's value.
        for column, (kind, *_) in edit["added"]:
            if kind == "pool" and all(map(is_null, new[names[column]])):
                del new[names[column]]
        is_all_floats = isinstance(self.frame, Array) and self.frame.is_all_floats
        for name, old in olds.items():
            types = [each.get(name, old).dtype for each in (changed, new)]
            if is_all_floats or np.float64 in types:
                _check_survives(name, old)
        kept = np.delete(np.arange(self.rows), edit["dropped"])
        return self.frame.edited(changed, kept, new, edit["new_rows"])


def read(
    frame: UserTable,
    factors: list[Factor],
    changes: Changes | None,
    *,
    index: Any = None,
    atol: float = 0.0,
    is_pool: bool = False,
    pool: Study | None = None,
) -> Study:
    """With no `changes`, every row must count. `index` is pandas', and `pool` is for kept runs."""
    rows = len(frame.column(frame.names[0])) if frame.names else 0
    if changes and changes.mask is not None and len(changes.mask) != rows:
        raise _native.Error(f"failed has {len(changes.mask)} flags for {rows} rows")
    _native.check_memory(rows, len(frame.names))
    nullable = {str(own.name).lower() for own in factors if None in (own.choices or [])}
    added = {name.lower() for name, _ in changes.was} if changes else set()
    columns = [
        _column(name, frame.column(name), key in nullable, key in added)
        for name in frame.names
        for key in [str(name).lower()]
    ]
    has_names = any(isinstance(name, str) for name in frame.names)
    keys = list(map(str, index)) if index is not None and changes and changes.failed_ids else None
    has_labels = has_names and not isinstance(frame, Array)
    parts = _Parts(columns, has_names, has_labels, keys, _convert.real(atol, "atol"))
    named = [(str(factor.name), factor.domain) for factor in factors]
    native = interruptibly(
        lambda: _native.Study(parts, named, is_pool, pool.native if pool else None, changes),
        is_long=rows * len(columns) >= _MANY_TERMS,
    )
    return Study(frame, factors, native, rows, changes)


@dataclass(frozen=True)
class _Column:
    name: str
    numbers: NDArray[np.float64] | None
    texts: list[str] | None
    is_float32: bool


@dataclass(frozen=True)
class _Parts:
    columns: list[_Column]
    has_names: bool
    has_labels: bool
    index: list[str] | None
    atol: float


def _column(name: Any, cells: NDArray[Any], has_none: bool, is_added: bool) -> _Column:
    # Where None is a choice, a null is that, but at the top it may be a gap that `was` fills.
    gaps = len(list(itertools.takewhile(is_null, cells))) if has_none else 0

    def text(row: int, cell: Any) -> str:
        if not is_null(cell):
            return str(cell)
        return "None" if has_none and (cell is None or not is_added or row >= gaps) else ""

    kind = cells.dtype.kind
    values = cells.astype(np.float64, copy=False) if kind in "iufb" else None
    is_said = kind == "f" or (kind in "iu" and largest(cells) < 1e15)
    texts = None if is_said and not has_none else list(itertools.starmap(text, enumerate(cells)))
    return _Column(str(name), values, texts, cells.dtype == np.float32)


def _written_like(old: NDArray[Any], new: NDArray[Any], *, is_level: bool) -> NDArray[Any]:
    """`new` as the column has such cells: a number as text, a word as a bool, 0.1 as float32."""
    cells = old if old.dtype == object else old[:1].tolist()
    kinds = {type(cell) for cell in cells if not is_null(cell)}
    if kinds == {str} and new.dtype.kind in "iuf":
        return np.array([None if is_null(cell) else str(cell) for cell in new], object)
    if kinds == {bool} and {str(cell).lower() for cell in new} <= {"true", "false"}:
        return np.array([str(cell).lower() == "true" for cell in new], bool)
    if is_level and old.dtype == np.float32 and new.dtype.kind in "if":
        near = new.astype(np.float32)
        return near if np.array_equal(near.astype(str).astype(np.float64), new) else new
    return new


def _check_survives(name: Any, cells: NDArray[Any]) -> None:
    """A column that becomes float64 must not change an old run."""
    kind = cells.dtype.kind
    if kind == "O" or (kind in "iu" and largest(cells) >= LARGEST_EXACT):
        for row, cell in enumerate(cells.tolist()):
            if (isinstance(cell, int) and cell != float(cell)) or (
                isinstance(cell, Decimal) and cell != Decimal(repr(float(cell)))
            ):
                raise _native.Error(
                    f"row {row}, column {name}: float64 cannot hold {cell}, so it would come back "
                    "changed; subtract an offset from this factor"
                )
