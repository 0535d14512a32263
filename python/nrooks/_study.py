"""Applies the changes that the Rust extension plans for a study to the user's own table."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _native
from nrooks._changes import Changes, Row
from nrooks._factors import Factor
from nrooks._frames import LARGEST_EXACT, Array, UserTable, array_of, common_type, is_null, largest
from nrooks._sources import Ancestry, Memory, Source

# If runs² × factors is below this, no call takes a tenth of a second unless it searches.
MANY_TERMS = 10**6


@dataclass(frozen=True)
class Study:
    """Pairs a study as the Rust extension has read it with the user's table that it came from.

    This class deals with the data types of the table's cells. Every rule about designs is in Rust.
    """

    frame: UserTable
    factors: list[Factor]
    native: _native.Study
    rows: int = 0
    changes: Changes | None = None
    source: Source | None = None

    def notes(self) -> list[tuple[str, bool]]:
        return (self.source.notes if self.source else []) + self.native.notes

    def memory(self, record: _native.Record, dropped: list[int]) -> Memory:
        choices = {str(factor.name): factor.choices for factor in self.factors if factor.choices}
        ancestry = self.source.memory.ancestry if self.source else Ancestry()
        distributions = {
            str(factor.name): factor.distribution
            for factor in self.factors
            if factor.distribution is not None
        }
        return Memory([record], choices, self.native.text, dropped, ancestry, distributions)

    def id_name(self) -> Any:
        """The name of the table's column that holds the runs' ids, or None if there is none."""
        return None if self.native.id_column is None else self.frame.names[self.native.id_column]

    def factor_columns(self) -> set[str]:
        return {name for name, _ in self.native.factors()}

    def named_rows(self, rows: list[int]) -> list[int]:
        """Wraps row positions as `Row`, so they are not read as run ids if passed as `failed`."""
        ids = self.native.ids(rows)
        if ids is None:
            return [Row(row) for row in rows]
        column = str(self.id_name())
        return [Row(row, (column, id_)) for row, id_ in zip(rows, ids, strict=True)]

    def is_large(self, runs: int = 0) -> bool:
        terms = max(runs, self.rows) ** 2 * max(len(self.factors), 1)
        return terms >= MANY_TERMS or self.calls_python()

    def calls_python(self) -> bool:
        return any(factor.calls_python for factor in self.factors)

    def edited(self, edit: dict[str, Any], pool: UserTable | None = None) -> Any:
        """Returns a copy of the user's table, of the same type, with the changes in `edit` made.

        `pool` is the table of candidates that the new rows are copied from, if `select` chose them.
        """
        given = {str(factor.name): factor.name for factor in self.factors}
        names = [*self.frame.names, *(given.get(name, name) for name in edit["new_columns"])]
        olds = {name: self.frame.column(name) for name in self.frame.names}

        def decoded(name: Any, kind: str, index: int, cells: Any) -> NDArray[Any]:
            is_level = False
            if kind == "pool" and pool is not None:
                cells = pool.column(pool.names[index])[edit["pool_rows"]]
            elif kind == "values":
                factor = self.factors[index]
                # A column of numbers stays numeric, even if a level has an exact text such as 3.10.
                has_texts = factor.domain is not None and factor.domain.exact_texts()
                is_numeric = name in olds and self.rows and olds[name].dtype.kind in "iuf"
                cells = cells if has_texts and is_numeric else factor.decode(cells)
                is_level = factor.domain is not None and factor.domain.is_discrete()
            elif kind == "texts":
                cells = _results(cells)
            elif kind == "earlier" and self.changes is not None:
                cells = [self.changes.earlier_value(cells)]
                is_level = True
            return _written_like(olds.get(name, np.empty(0)), array_of(cells), is_level=is_level)

        changed = {}
        for column, rows, cells in edit["changed"]:
            name = names[column]
            values = decoded(names[column], *cells)
            old = olds.get(name, np.empty(self.rows, values.dtype))
            changed[name] = old.astype(common_type(old, values))
            changed[name][rows] = values
        new = {names[column]: decoded(names[column], *cells) for column, cells in edit["added"]}
        # Leave out a pool's column if its chosen cells are all null, as they say nothing of its
        # type. Other kinds of cells stay, because None may be a factor's value.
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


def _results(cells: list[str]) -> NDArray[Any]:
    """Converts results to floats or, if one of them would lose something that way, to objects."""

    def converted(cell: str) -> object:
        digits = cell.lstrip("+-")
        if digits.isdecimal() and len(digits) > 1 and digits.startswith("0"):
            return cell
        if digits.isdecimal() and int(digits) >= LARGEST_EXACT:
            return int(cell)
        try:
            return float(cell or "nan")
        except ValueError:
            return {"True": True, "False": False}.get(cell, cell)

    results = list(map(converted, cells))
    return np.array(results, float if all(isinstance(each, float) for each in results) else object)


def _written_like(old: NDArray[Any], new: NDArray[Any], *, is_level: bool) -> NDArray[Any]:
    """Converts the `new` cells of a table's column to the data type of its `old` cells.

    Numbers become text in a column of text, and "true" and "false" become bools in a column of
    bools. `is_level` says that the cells are values of a discrete factor. In a float32 column,
    these become float32 if they all still print as the same numbers, as 0.1 does.
    """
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
    """Raises an error if converting a column of existing runs to float64 would change a value."""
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
