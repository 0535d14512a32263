"""Keeps a study's whole table (`sample`) in step with the table of its newest runs (`new`).

The user may enter results in either, and a data frame cannot report that it was changed. So
whenever either is asked for, both tables are compared with their last known state, and each gets
what the user entered in the other.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _frames, _native, _words
from nrooks._frames import Columns, UserTable
from nrooks._matching import GONE, KnownRuns, Rows


@dataclass(eq=False)
class _Part:
    """A table of new runs that the user got as `new`, and in which they may enter results."""

    table: Any
    members: Rows
    """Which of the newly added runs this table was made from, as positions among those runs."""
    runs: KnownRuns
    seen: Columns
    """The result columns as they were when last synchronised with the study's whole table.

    The rows are in the order of `members`.
    """


class Batch:
    """Tracks the runs that a call added to a study, so that results can be entered for them.

    They are the last `count` rows of `table`. Every column but `id_name` and `factors` holds
    results.
    """

    def __init__(self, table: Any, count: int, id_name: Any, factors: set[str]) -> None:
        self._id_name = id_name
        self._factors = factors
        length = _frames.length(_frames.of(table, None))
        self._runs = self._known(table, np.arange(length - count, length))
        self._parts: list[_Part] = []

    def rows_of(self, table: Any) -> Any:
        """Returns the newly added runs, as they now stand in `table`, as a separate table.

        Each call returns the same object as the last, so that results entered in it are kept. A
        fresh one is made if the user has since removed a new run from `table` or put one back, and
        always if `table` is an array.
        """
        rows = self._runs.rows_in(table)
        members = np.flatnonzero(rows != GONE)
        if self._parts and np.array_equal(self._parts[-1].members, members):
            return self._parts[-1].table
        part = _taken(table, rows[members])
        # An array has no column for results.
        if not isinstance(part, np.ndarray):
            self.watch(part, members)
        return part

    def watch(self, part: Any, members: Rows) -> None:
        """Starts to track the results that the user enters in `part`, a separate table of new runs.

        `members` gives the position of each of its rows among the newly added runs.
        """
        self.admit_words(part)
        frame = _frames.of(part, None)
        seen = {name: frame.column(name).copy() for name in self._result_names(frame)}
        self._parts.append(_Part(part, members, self._known(part, np.arange(len(members))), seen))

    def replace(self, table: Any, part: Any) -> None:
        """Makes `part` the tracked table of newly added runs, as when the user assigns to `new`.

        Assigning an edited copy is how the user enters results if their data frame cannot be
        changed in place.
        """
        self.rows_of(table)
        if not self._parts:
            raise TypeError("the new rows of an array can only be changed in place")
        self._parts[-1].table = part

    def admit_words(self, table: Any) -> None:
        _words.admit_words(table, self._factors)

    def reconcile(self, table: Any) -> None:
        """Copies entered results both ways between the whole `table` and the tables of new runs.

        Raises an error if a result contradicts one entered in `table`, or is in a row that matches
        no run. That result is not copied. The table of new runs that holds it is then no longer
        tracked, so the error is raised only once.
        """
        refusals = [
            refusal for part in list(self._parts) for refusal in self._reconcile(table, part)
        ]
        if refusals:
            raise _native.Error(f"{refusals[0]}; enter it in `sample`, which is unchanged there")

    def _reconcile(self, table: Any, part: _Part) -> list[str]:
        _spread_scalars(part.table, len(part.members))
        whole = _frames.of(table, None)
        piece = _frames.of(part.table, None)
        in_whole = self._runs.rows_in(table)[part.members]
        in_part = part.runs.rows_in(part.table)
        shared = np.flatnonzero((in_whole != GONE) & (in_part != GONE))
        strays = np.setdiff1d(np.arange(_frames.length(piece)), in_part[shared])
        refusals = []
        for name in dict.fromkeys([*self._result_names(piece), *self._result_names(whole)]):
            seen = part.seen.get(name, np.full(len(part.members), np.nan))
            mine = piece.column(name)[in_part[shared]] if name in piece.names else seen[shared]
            theirs = whole.column(name)[in_whole[shared]] if name in whole.names else seen[shared]
            refusals += _unplaced(piece, name, strays, in_part, seen)
            merged, clash = _merged(seen[shared], mine, theirs)
            if clash:
                refusals.append(f"`new` and `sample` have two results under {name}: {clash}")
            if _frames.differing(theirs, merged).any():
                _put(whole, name, in_whole[shared], merged)
            if _frames.differing(mine, merged).any():
                _put(piece, name, in_part[shared], merged)
            part.seen[name] = _frames.with_cells(seen, len(seen), shared, merged)
        if refusals:
            # Stop tracking this part, so that the next `new` starts from the whole table again.
            self._parts.remove(part)
        return refusals

    def _known(self, table: Any, rows: Rows) -> KnownRuns:
        return KnownRuns.of(table, rows, self._id_name, self._factors)

    def _result_names(self, frame: UserTable) -> list[Any]:
        others = (name for name in frame.names if name != self._id_name)
        return [name for name in others if str(name) not in self._factors]


def _merged(
    seen: NDArray[Any], mine: NDArray[Any], theirs: NDArray[Any]
) -> tuple[NDArray[Any], str]:
    """Does a three-way merge of a column of results that the user may have edited in two tables.

    `mine` is the column in the table of new runs, `theirs` is that in the study's whole table, and
    `seen` is the column as it was when last compared. Returns the merged column, and a text that
    names the first two cells that contradict each other, or is empty if none do.
    """
    is_mine_new = _frames.differing(seen, mine)
    clashes = is_mine_new & _frames.differing(seen, theirs) & _frames.differing(mine, theirs)
    entered = np.flatnonzero(is_mine_new & ~clashes)
    merged = (
        _frames.with_cells(theirs, len(theirs), entered, mine[entered]) if len(entered) else theirs
    )
    return merged, next((f"{mine[row]} and {theirs[row]}" for row in np.flatnonzero(clashes)), "")


def _unplaced(
    frame: UserTable, name: Any, strays: Rows, rows: Rows, seen: NDArray[Any]
) -> list[str]:
    """Returns an error message, in a list, if a result was entered in a row that matches no run.

    `frame` is the user's separate table of new runs, and `strays` are its rows that match no run of
    the study's whole table. The list is empty if column `name` has no new result in them.
    """
    if name not in frame.names or len(strays) == 0:
        return []
    known = rows != GONE
    before = _frames.with_cells(None, _frames.length(frame), rows[known], seen[known])
    cells = frame.column(name)[strays]
    lost = cells[_frames.differing(before[strays], cells) & _frames.are_filled(cells)]
    return [
        f"`new` has {cell} under {name} in a row that is no run of `sample`" for cell in lost[:1]
    ]


def _put(frame: UserTable, name: Any, rows: Rows, cells: NDArray[Any]) -> None:
    old = frame.column(name) if name in frame.names else None
    frame.put(name, _frames.with_cells(old, _frames.length(frame), rows, cells))


def _taken(table: Any, rows: Rows) -> Any:
    """Returns the `rows` of `table`. Adjacent rows of an array or a dict come as views."""
    are_together = len(rows) > 0 and (np.diff(rows) == 1).all()
    if are_together and isinstance(table, np.ndarray):
        return table[rows[0] : rows[-1] + 1]
    if are_together and isinstance(table, dict):
        return {
            name: _frames.array_of(cells)[rows[0] : rows[-1] + 1] for name, cells in table.items()
        }
    return _frames.of(table, None).taken(rows)


def _spread_scalars(table: Any, rows: int) -> None:
    """Expands each scalar in a dict of columns to a column of `rows` copies, as pandas would."""
    if isinstance(table, dict):
        table.update({name: [cell] * rows for name, cell in table.items() if np.isscalar(cell)})
