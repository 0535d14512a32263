"""A table and its named factors, as the native module takes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _factors, _frames, _native


def is_stage(name: Any) -> bool:
    return str(name).strip().lower() == "stage"


class Runs:
    """A copy of the factors' columns, and the way back to the user's kind of table."""

    def __init__(self, table: Any, factors: list[_factors.Factor], atol: float) -> None:
        self._factors = factors
        self._frame = _frames.of(table, [factor.name for factor in factors])
        self._names: list[Any] = [self._column_of(factor.name) for factor in factors]
        self._atol: float = _convert.real(atol, "atol")
        columns = [self._frame.column(name) for name in self._names]
        encoded = [factor.encode(column) for factor, column in zip(factors, columns, strict=True)]
        self.values: NDArray[np.float64] = np.ascontiguousarray(np.column_stack(encoded))
        self.is_float32: bool = any(column.dtype == np.float32 for column in columns)
        others = (name for name in self._frame.names if name not in self._names)
        self._stage: Any = next(filter(is_stage, others), None)

    def design(self, *, is_float32: bool) -> _native.Design:
        factors = [(str(factor.name), factor.domain) for factor in self._factors]
        stages = None if self._stage is None else self._frame.column(self._stage).tolist()
        cells = None if stages is None else [str(cell).replace("<NA>", "") for cell in stages]
        return _native.Design(self.values, factors, self._atol, is_float32, cells)

    def grown(self, dropped: NDArray[np.intp], new: NDArray[np.float64], stages: list[int] | None) -> Any:
        """The table less its `dropped` rows, and then the `new` runs."""
        columns, first = self._decoded(new), self._frame.names[0]
        if stages is not None:
            columns[self._stage] = np.array(stages, np.int64)
        if first not in columns:
            ids = _frames.next_ids(first, self._frame.column(first), len(new))
            columns |= {} if ids is None else {first: ids}
        kept = np.delete(np.arange(len(self.values)), dropped)
        return self._frame.grown(kept, columns, len(new))

    def repaired(self, values: NDArray[np.float64]) -> Any:
        has_moved = dict(zip(self._names, (values != self.values).any(axis=0), strict=True))
        columns = self._decoded(values)
        return self._frame.changed({name: columns[name] for name in columns if has_moved[name]})

    def stale_results(self, values: NDArray[np.float64]) -> str | None:
        """A warning if a row moves, and the table has more than factors and ids."""
        first, *rest = self._frame.names
        has_ids = _frames.next_ids(first, self._frame.column(first), 0) is not None
        own = [*self._names, self._stage]
        others = [name for name in (rest if has_ids else [first, *rest]) if name not in own]
        if not others or (values == self.values).all():
            return None
        return (
            f"rows that moved keep their cells under {', '.join(map(repr, others))}: "
            "any results there belong to the old points, and must be run again"
        )

    def _decoded(self, values: NDArray[np.float64]) -> _frames.Columns:
        named = zip(self._names, self._factors, values.T, strict=True)
        return {name: factor.decode(column) for name, factor, column in named}

    def _column_of(self, factor: Any) -> Any:
        """As in the command, a name is matched in its own case, or else in any."""
        names = self._frame.names
        if factor in names:
            return factor
        alike = [name for name in names if str(name).strip().lower() == str(factor).lower()]
        if len(alike) != 1:
            raise _native.Error(f"no column is named {factor!r}; the columns are {names}")
        return alike[0]
