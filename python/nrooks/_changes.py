"""Converts the arguments that report changes to a study, such as which runs failed."""

import math
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike

from nrooks import _convert, _native
from nrooks._frames import is_null

Failed: TypeAlias = ArrayLike | Mapping[Any, Any]
Outside: TypeAlias = Literal["keep", "refuse"] | None
Was: TypeAlias = Mapping[Any, Any]
Where: TypeAlias = str | Sequence[str]


@final
class Row(int):
    """A row's position in a table, as listed in a report's `uncounted` (the rows left out).

    The user may pass that list back as the `failed` argument, where a plain int means a run's id.
    This type marks the number as a position instead.
    """

    cell: tuple[str, str] | None
    """The name of the column of ids and the run's id, or None if the table has no ids.

    The id finds the run even after the table has been sorted.
    """

    def __new__(cls, position: int, cell: tuple[str, str] | None = None) -> Self:
        row = super().__new__(cls, position)
        row.cell = cell
        return row


class Changes:
    """The user's changes to a study, such as failed runs, in a form that the Rust extension reads.

    They come from the arguments `where`, `failed`, `outside`, `was` and `done`.
    """

    def __init__(
        self,
        table: Any,
        where: Where,
        failed: Failed | None = None,
        outside: Outside = None,
        was: Was | None = None,
        done: int | None = None,
    ) -> None:
        self.constraints = _convert.texts(where, "where", "a + b <= 1")
        if outside not in ("keep", "refuse", None):
            raise _native.Error(f'outside must be "keep" or "refuse", not {outside!r}')
        if not isinstance(was, Mapping | None):
            raise TypeError('was must be a dict such as {"heat": 20}')
        self.keeps_outside = None if outside is None else outside == "keep"
        self.done = None if done is None else _convert.whole(done, "done", 0, 2**32 - 1)
        self.earlier = dict(was or {})
        self.was = [(str(name), str(value)) for name, value in self.earlier.items()]
        self.failed_cells: list[tuple[str, list[str]]] = []
        self.failed_ids: list[str] = []
        self.failed_rows: list[int] = []
        self.mask: list[Any] | None = None
        if isinstance(failed, Mapping):
            self.failed_cells = [(str(name), _texts(held)) for name, held in failed.items()]
        elif failed is not None and _is_mask(_items(failed)):
            self.mask = _items(_aligned(failed, table))
            self.failed_rows = [row for row, flag in enumerate(self.mask) if flag is True]
        elif "pandas" in sys.modules and isinstance(failed, sys.modules["pandas"].Index):
            self._fail_by_index(failed, table)
        elif failed is not None:
            self._fail_runs(_items(failed))

    def _fail_by_index(self, labels: Any, table: Any) -> None:
        """Marks as failed the rows that a pandas index names, as `loc` would find them.

        If the index was made from a column, its labels are looked up in that column instead.
        """
        if len(labels) == 0:
            return
        is_frame = hasattr(table, "iloc")
        if labels.name is not None and not (is_frame and labels.name == table.index.name):
            self.failed_cells = [(str(labels.name), _texts(labels))]
        elif not is_frame:
            raise _native.Error(
                "failed is a pandas index, but the table is no pandas frame; give the runs' ids, "
                'as in frame["run"][mask], or the mask itself'
            )
        elif not (table.index.is_unique and labels.isin(table.index).all()):
            raise _native.Error("failed is an index whose labels do not each name one row")
        else:
            self.failed_rows = table.index.get_indexer(labels).tolist()

    def _fail_runs(self, runs: list[Any]) -> None:
        ids_by_column: dict[str, list[str]] = {}
        for run in runs:
            if isinstance(run, float) and math.isnan(run):
                raise _native.Error("failed has NaN for an id; give ids, a mask or an index")
            if not isinstance(run, Row):
                self.failed_ids += _texts([run])
            elif run.cell is None:
                self.failed_rows.append(int(run))
            else:
                ids_by_column.setdefault(run.cell[0], []).append(run.cell[1])
        self.failed_cells = list(ids_by_column.items())

    def earlier_value(self, text: str) -> Any:
        """Turns `text` back into the value that the user gave in `was`, such as "20" into 20.

        `was={"heat": 20}` says that the new factor heat was 20 in the runs already finished. The
        Rust extension knows such values only as strings.
        """
        return next((value for value in self.earlier.values() if str(value) == text), text)


def _items(values: Any) -> list[Any]:
    listed = list(values) if isinstance(values, set) else values
    items = np.atleast_1d(np.array(listed, object))
    return [bool(item) if isinstance(item, np.bool_) else item for item in items]


def _texts(values: Any) -> list[str]:
    return ["" if is_null(item) else str(item) for item in _items(values)]


def _is_mask(items: list[Any]) -> bool:
    """Whether the `items` are a mask of bools.

    A mask may hold nulls, since a comparison with a null gives null. A null marks no row.
    """
    return {type(item) for item in items if not is_null(item)} == {bool}


def _aligned(mask: Any, table: Any) -> Any:
    """If `mask` is a Series, aligns it with the table by its index, as pandas does."""
    if not hasattr(mask, "iloc"):
        return mask
    if not hasattr(table, "iloc"):
        if mask.index.tolist() != list(range(len(mask))):
            raise _native.Error(
                "failed is a Series with an index of its own, but the table is no pandas frame; "
                'give the ids, as in frame["run"][mask]'
            )
        return mask
    if mask.index.equals(table.index):
        return mask
    if not (mask.index.is_unique and table.index.isin(mask.index).all()):
        raise _native.Error("failed is a Series whose index does not match the table's")
    return mask.reindex(table.index)
