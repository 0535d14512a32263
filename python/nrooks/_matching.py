"""Finds runs again in a table that its user has sorted, filtered or rounded."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nrooks import _frames
from nrooks._frames import Columns, UserTable

Rows = NDArray[np.intp]

GONE = -1
"""The row number that is given for a run that can no longer be found in the user's table."""


@dataclass(frozen=True)
class KnownRuns:
    """A snapshot of some runs, used to find them again after the user has edited their table.

    It holds the runs' row positions, ids, factor values and index labels.
    """

    rows: Rows
    ids: Columns
    values: Columns
    labels: Columns
    """The runs' labels in pandas' index, if the table has one."""

    @classmethod
    def of(cls, table: Any, rows: Rows, id_name: Any, factors: set[str]) -> Self:
        frame = _frames.of(table, None)
        is_array = isinstance(frame, _frames.Array)
        ids = {name: frame.column(name)[rows] for name in frame.names if name == id_name}
        names = [name for name in frame.names if is_array or str(name) in factors]
        values = {name: frame.column(name)[rows] for name in names}
        labels = {name: cells[rows] for name, cells in _labels(table).items()}
        return cls(rows, ids, values, labels)

    def rows_in(self, table: Any) -> Rows:
        """Returns each run's row in `table`, or `GONE` for a run that is not found."""
        frame = _frames.of(table, None)
        cells = {
            name: frame.column(name) for name in [*self.ids, *self.values] if name in frame.names
        }
        if self.ids and self.ids.keys() <= cells.keys():
            return self._found(self.ids, cells, frame)
        values = {name: old for name, old in self.values.items() if name in cells}
        by_values = self._found(values, cells, frame)
        if (by_values != GONE).all():
            return by_values
        # Some values may have been changed, as by rounding. Rounding keeps the order of the values,
        # so their order shows whether the rows found by label, or else by position, are the right
        # ones.
        by_labels = self._found(self.labels, _labels(table), frame) if self.labels else self.rows
        for rows in (by_labels, self.rows):
            if self._are_in_order(
                values, cells, np.where(rows < _frames.length(frame), rows, GONE)
            ):
                return np.where(rows < _frames.length(frame), rows, GONE)
        return by_values

    def _found(self, keys: Columns, cells: Columns, frame: UserTable) -> Rows:
        """Finds each run's row in the edited table by exact match, or gives `GONE` if none matches.

        `keys` has the runs' old values in the columns to match, and `cells` has those columns now.
        """
        has_room = len(self.rows) == 0 or self.rows[-1] < _frames.length(frame)
        if has_room and not any(
            _frames.differing(old, cells[name][self.rows]).any() for name, old in keys.items()
        ):
            return self.rows
        now = _row_keys([cells[name] for name in keys], _frames.length(frame))
        candidates = defaultdict(list)
        for row in _fullest_first(frame):
            candidates[now[row]].append(row)
        wanted = _row_keys(list(keys.values()), len(self.rows))
        return np.array(
            [candidates[key].pop() if candidates[key] else GONE for key in wanted], np.intp
        )

    @staticmethod
    def _are_in_order(values: Columns, cells: Columns, rows: Rows) -> bool:
        present = rows != GONE

        def keeps_order(old: NDArray[Any], new: NDArray[Any]) -> bool:
            if old.dtype.kind in "iuf" and new.dtype.kind in "iuf":
                return bool((np.diff(new[np.lexsort((new, old))]) >= 0).all())
            return not _frames.differing(old, new).any()

        return bool(present.any()) and all(
            keeps_order(old[present], cells[name][rows[present]]) for name, old in values.items()
        )


def _labels(table: Any) -> Columns:
    return {"index": np.asarray(table.index.to_flat_index())} if hasattr(table, "iloc") else {}


def _row_keys(columns: list[NDArray[Any]], rows: int) -> list[tuple[Any, ...]]:
    """Returns a key for each row. Equal cells, such as 3 and 3.0 or two nulls, give equal keys."""
    cells = [
        [None if _frames.is_null(cell) else cell for cell in each.tolist()] for each in columns
    ]
    return list(zip(*cells, strict=True)) if cells else [()] * rows


def _fullest_first(frame: UserTable) -> list[int]:
    """Returns a table's row positions, from the row with the most non-null cells to the fewest.

    This tells apart two runs with equal factor values, since the newer has fewer cells filled.
    """
    filled = np.zeros(_frames.length(frame), np.intp)
    for name in frame.names:
        filled += _frames.are_filled(frame.column(name))
    return list(np.argsort(-filled, kind="stable").tolist())
