"""A table and its named factors, as the native module takes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _factors, _frames, _native
from nrooks._history import History, filled_in


def is_stage(name: Any) -> bool:
    return str(name).strip().lower() == "stage"


class Runs:
    """A copy of the factors' columns, and the way back to the user's kind of table.

    With no `history`, every row must count.
    """

    def __init__(
        self, table: Any, factors: list[_factors.Factor], atol: float, history: History | None
    ) -> None:
        self.factors: list[_factors.Factor] = factors
        self._atol: float = _convert.real(atol, "atol")
        names = [factor.name for factor in factors]
        asked = (history and history.was) or {}
        was = {names.index(_named(names, name, "factor")): asked[name] for name in asked}
        # A factor with no bounds is a column of a pool, which has others beside it.
        is_observed = all(factor.is_observed for factor in factors)
        self._frame = _with_earlier(
            _frames.of(table, None if is_observed else names, len(was)), factors, was
        )
        self._names: list[Any] = [_named(self._frame.names, name, "column") for name in names]
        others = (name for name in self._frame.names if name not in self._names)
        self._stage: Any = next(filter(is_stage, others), None)

        columns = [self._frame.column(name) for name in self._names]
        encoded = [factors[at].encode(column, was.get(at)) for at, column in enumerate(columns)]
        self.values: NDArray[np.float64] = np.ascontiguousarray(np.column_stack(encoded))
        self.is_float32: bool = any(column.dtype == np.float32 for column in columns)
        self._history: _native.History | None = None
        if history is not None:
            ids = self._frame.column(self._frame.names[0]) if self._has_ids(history) else None
            failed = history.failed_rows(
                _frames.labels(table, len(self.values)) if ids is None else ids,
                lambda name: self._frame.column(_named(self._frame.names, name, "column")),
            )
            earlier = [(at, factors[at].earlier(was[at], columns[at].dtype)) for at in was]
            self._history = _native.History(failed, history.outside == "keep", earlier)

    def design(self, *, is_float32: bool) -> _native.Design:
        factors = [(str(factor.name), factor.domain) for factor in self.factors]
        stages = None if self._stage is None else self._frame.column(self._stage).tolist()
        cells = None if stages is None else [str(cell).replace("<NA>", "") for cell in stages]
        design = _native.Design(self.values, factors, self._atol, is_float32, cells, self._history)
        # The native module has only a number for a label that it does not know.
        if any(factor.choices for factor in self.factors) and (stray := design.stray()):
            row, at, advice = stray
            cell, factor = self._frame.column(self._names[at]).item(row), self.factors[at]
            cause = f"{cell!r} is not a value of {factor.domain.spelling()}"
            raise _native.Error("\n".join([f"run {row}, factor {factor.name}: {cause}", *advice]))
        return design

    def first_cells(self) -> list[str]:
        return [str(cell) for cell in self._frame.column(self._frame.names[0])]

    def taken(self, rows: NDArray[np.intp]) -> Any:
        return self._frame.taken(rows)

    def grown(
        self, dropped: NDArray[np.intp], new: NDArray[np.float64], stages: list[int] | None
    ) -> Any:
        """The table less its `dropped` rows, and then the `new` runs."""
        return self._with_rows(dropped, self._decoded(new), len(new), stages)

    def joined(self, pool: "Runs", rows: NDArray[np.intp], stage: int | None) -> Any:
        """The table, and then some `rows` of `pool` in its columns. No id comes twice."""
        shared = {name: name for name in self._frame.names if name in pool._frame.names}
        shared |= dict(zip(self._names, pool._names, strict=True))
        columns = {name: pool._frame.column(theirs)[rows] for name, theirs in shared.items()}
        first = self._frame.names[0]
        new_ids = [str(cell) for cell in columns.get(first, ())]
        if _native.is_any_taken(new_ids, self.first_cells()) and self._next_ids(0) is not None:
            del columns[first]
        stages = None if stage is None or self._stage in columns else [stage] * len(rows)
        return self._with_rows(rows[:0], columns, len(rows), stages)

    def repaired(self, values: NDArray[np.float64]) -> Any:
        has_moved = dict(zip(self._names, (values != self.values).any(axis=0), strict=True))
        columns = self._decoded(values)
        return self._frame.changed({name: columns[name] for name in columns if has_moved[name]})

    def stale_results(self, values: NDArray[np.float64]) -> str | None:
        """A warning if a row moves, and the table has more than factors and ids."""
        own = [*self._names, self._stage]
        names = self._frame.names[0 if self._next_ids(0) is None else 1 :]
        others = [name for name in names if name not in own]
        if not others or (values == self.values).all():
            return None
        return (
            f"rows that moved keep their cells under {', '.join(map(repr, others))}: "
            "any results there belong to the old points, and must be run again"
        )

    def _with_rows(
        self,
        dropped: NDArray[np.intp],
        columns: _frames.Columns,
        count: int,
        stages: list[int] | None,
    ) -> Any:
        if stages is not None and self._stage is not None:
            columns[self._stage] = np.array(stages, np.int64)
        if self._frame.names[0] not in columns and (ids := self._next_ids(count)) is not None:
            columns[self._frame.names[0]] = ids
        return self._frame.grown(np.delete(np.arange(len(self.values)), dropped), columns, count)

    def _has_ids(self, history: History) -> bool:
        return history.failed is not None and self._next_ids(0) is not None

    def _next_ids(self, count: int) -> NDArray[Any] | None:
        first = self._frame.names[0]
        if first in self._names or first == self._stage:
            return None
        return _frames.next_ids(first, self._frame.column(first), count)

    def _decoded(self, values: NDArray[np.float64]) -> _frames.Columns:
        named = zip(self._names, self.factors, values.T, strict=True)
        return {name: factor.decode(column) for name, factor, column in named}


def observed(pool: Any, names: list[Any] | None) -> list[_factors.Factor]:
    """Factors with no bounds: the columns with these `names`, or else all numbers but ids."""
    frame = _frames.of(pool, None)
    if names is None:
        first, *rest = frame.names
        has_ids = (
            isinstance(first, str) and _frames.next_ids(first, frame.column(first), 0) is not None
        )
        names = [name for name in (rest if has_ids else frame.names) if not is_stage(name)]
        names = [name for name in names if frame.column(name).dtype.kind in "iuf"]
    if not names:
        raise _native.Error("the pool has no column of numbers besides its ids; name the factors")
    columns = (_named(frame.names, name, "column") for name in names)
    return [_factors.observed(name, frame.column(name)) for name in columns]


def _with_earlier(
    frame: _frames.Frame, factors: list[_factors.Factor], was: dict[int, Any]
) -> _frames.Frame:
    """The table with what each new factor `was`, in a column of its own."""
    for index, value in was.items():
        name = _alike(frame.names, factors[index].name)
        if name is None:
            name, rows = factors[index].name, len(frame.column(frame.names[0]))
            column = np.full(rows, value, object if isinstance(value, str) else None)
        else:
            old = frame.column(name)
            if (column := filled_in(old, factors[index], value)) is old:
                continue
        frame = frame.with_column(name, column)
    return frame


def _alike(names: list[Any], wanted: Any) -> Any:
    """As in the command, a name is matched in its own case, or else in any."""
    if wanted in names:
        return wanted
    alike = [name for name in names if str(name).strip().lower() == str(wanted).lower()]
    return alike[0] if len(alike) == 1 else None


def _named(names: list[Any], wanted: Any, kind: str) -> Any:
    if (name := _alike(names, wanted)) is None:
        raise _native.Error(f"no {kind} is named {wanted!r}; the {kind}s are {names}")
    return name
