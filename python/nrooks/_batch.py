"""The new rows of a result. They stay the same runs however its table is sorted, and what is
entered in them goes into that table."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _frames, _native, _words
from nrooks._frames import Columns, UserTable

_GONE = -1


@dataclass
class _Copy:
    """Some of the new rows, as a table that the user was given."""

    table: Any
    members: NDArray[np.intp]
    """Which of the batch's runs each of its rows was."""
    seen: Columns
    """Its cells in that order, as they were when they were last looked at."""


class Batch:
    """The last `count` rows of `table`, which are known by their ids or else by their values."""

    def __init__(self, table: Any, count: int, id_name: Any, factors: set[str]) -> None:
        frame = _frames.of(table, None)
        self._id_name, self._factors = id_name, factors
        is_array = isinstance(frame, _frames.Array)
        telling = [name for name in frame.names if is_array or self._is_key(name)]
        start = _length(frame) - count
        self._keys = {name: frame.column(name)[start:].copy() for name in telling}
        self._first_places = np.arange(start, start + count)
        self._copies: list[_Copy] = []

    def rows_of(self, table: Any) -> Any:
        """The batch as it now stands in `table`, which must have taken in all that was entered."""
        frame = _frames.of(table, None)
        places = self._find(frame, self._keys, self._first_places)
        members = np.flatnonzero(places != _GONE)
        if isinstance(frame, _frames.Array):
            # An array has no column for results. A view of it takes changes of values by itself.
            is_in_place = len(places) > 0 and np.array_equal(places, self._first_places)
            return table[places[0] : places[-1] + 1] if is_in_place else table[places[members]]
        rows = frame.taken(places[members])
        if self._copies and _are_equal(self._copies[-1].seen, _cells(rows)):
            return self._copies[-1].table
        self.watch(rows, members)
        return rows

    def watch(self, rows: Any, members: NDArray[np.intp]) -> None:
        """From now on, what is entered in `rows` counts. They are these `members` of the batch."""
        _words.admit_words(rows, self._factors)
        self._copies.append(_Copy(rows, members, _cells(rows)))

    def enter_into(self, table: Any) -> None:
        """Puts each cell into `table` that was changed in a copy since the last time."""
        for copy in self._copies:
            frame = _frames.of(copy.table, None)
            keys = {name: cells for name, cells in copy.seen.items() if self._is_key(name)}
            places = self._find(frame, keys, np.arange(len(copy.members)))
            present = np.flatnonzero(places != _GONE)
            for name in frame.names:
                cells, seen = frame.column(name)[places[present]], copy.seen.get(name)
                before = np.full(len(present), np.nan) if seen is None else seen[present]
                is_changed = _frames.differing(before, cells)
                if is_changed.any():
                    changed = present[is_changed]
                    self._enter(table, name, copy.members[changed], cells[is_changed])
                    size = len(copy.members)
                    copy.seen[name] = _frames.with_cells(seen, size, changed, cells[is_changed])

    def _enter(self, table: Any, name: Any, members: NDArray[np.intp], cells: NDArray[Any]) -> None:
        frame = _frames.of(table, None)
        rows = self._find(frame, self._keys, self._first_places)[members]
        if (rows == _GONE).any():
            raise _native.Error(
                f"`new` has something under {name} for a run that is no longer in `sample`"
            )
        old = frame.column(name) if name in frame.names else None
        frame.put(name, _frames.with_cells(old, _length(frame), rows, cells))
        if name in self._keys:
            size = len(self._first_places)
            self._keys[name] = _frames.with_cells(self._keys[name], size, members, cells)

    def _is_key(self, name: Any) -> bool:
        return bool(name == self._id_name or str(name) in self._factors)

    def _find(self, frame: UserTable, keys: Columns, usual: NDArray[np.intp]) -> NDArray[np.intp]:
        """The row of `frame` that has each run of `keys`. They were first in the `usual` rows."""
        names = [name for name in keys if name in frame.names]
        names = [self._id_name] if self._id_name in names else names
        has_room = len(usual) == 0 or usual[-1] < _length(frame)
        if has_room and not any(
            _frames.differing(keys[name], frame.column(name)[usual]).any() for name in names
        ):
            return usual
        candidates = defaultdict(list)
        columns = [frame.column(name).tolist() for name in names]
        for row in _fullest_first(frame):
            candidates[tuple(str(column[row]) for column in columns)].append(row)
        wanted = zip(*(map(str, keys[name].tolist()) for name in names), strict=True)
        found = [candidates[key].pop() if candidates[key] else _GONE for key in wanted]
        places = np.array(found or [_GONE] * len(usual), np.intp)
        # Where no run has moved, one that is not found had its values changed, as by rounding.
        is_unmoved = has_room and ((places == usual) | (places == _GONE)).all()
        return usual if is_unmoved and self._id_name not in names else places


def _fullest_first(frame: UserTable) -> list[int]:
    """The rows by falling number of filled cells. Of two equal runs, the new one has fewer."""
    nulls = np.zeros(_length(frame), np.intp)
    for name in frame.names:
        nulls += ~_frames.differing(np.full(len(nulls), np.nan), frame.column(name))
    return list(np.argsort(nulls, kind="stable").tolist())


def _length(frame: UserTable) -> int:
    return len(frame.column(frame.names[0])) if frame.names else 0


def _cells(table: Any) -> Columns:
    frame = _frames.of(table, None)
    return {name: frame.column(name).copy() for name in frame.names}


def _are_equal(first: Columns, second: Columns) -> bool:
    return first.keys() == second.keys() and all(
        len(cells) == len(second[name]) and not _frames.differing(cells, second[name]).any()
        for name, cells in first.items()
    )
