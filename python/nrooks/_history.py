"""Rows that stay but do not count, as Python users name them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nrooks import _native
from nrooks._factors import Factor

Failed: TypeAlias = ArrayLike | Mapping[Any, Any]
Outside: TypeAlias = Literal["keep", "refuse"] | None
Was: TypeAlias = Mapping[Any, Any]


@dataclass(frozen=True)
class History:
    failed: Failed | None = None
    outside: Outside = None
    was: Was | None = None

    def __post_init__(self) -> None:
        if self.outside not in ("keep", "refuse", None):
            raise _native.Error(f'outside must be "keep" or "refuse", not {self.outside!r}')
        if not isinstance(self.was, Mapping | None):
            raise TypeError('was must be a dict such as {"heat": 20}')

    def failed_rows(self, ids: NDArray[Any], column: Callable[[Any], NDArray[Any]]) -> list[int]:
        """By a mask, by `ids`, or by what some `column` holds."""
        if self.failed is None:
            return []
        if isinstance(self.failed, Mapping):
            named = self.failed.items()
            return [
                row for name, held in named for rows in _rows(column(name), held) for row in rows
            ]
        wanted = np.atleast_1d(list(self.failed) if isinstance(self.failed, set) else self.failed)
        if wanted.size and all(isinstance(each, bool) for each in wanted.tolist()):
            if wanted.shape != ids.shape:
                raise _native.Error(f"failed has {len(wanted)} flags for {len(ids)} rows")
            return list(np.flatnonzero(wanted).tolist())
        found = _rows(ids, wanted)
        for each, rows in zip(wanted.tolist(), found, strict=True):
            if len(rows) != 1:
                raise _native.Error(f"failed: {len(rows) or 'no'} rows have the id {each!r}")
        return [rows[0] for rows in found]


def filled_in(column: NDArray[Any], factor: Factor, value: Any) -> NDArray[Any]:
    """`column` with `value` for what is missing, down to the first row that has another.

    If nothing is missing there, it is the same object.
    """
    cells = ["" if _is_null(cell, factor) else str(cell) for cell in column]
    if not (gaps := factor.domain.earlier_gaps(cells, str(value))):
        return column
    filled = column.astype(
        column.dtype if np.isreal(value) and column.dtype.kind == "f" else object
    )
    filled[gaps] = value
    return filled


def _is_null(cell: Any, factor: Factor) -> bool:
    """Text is never a null, and `None` may be a category."""
    if cell is None:
        return None not in (factor.choices or [])
    return not isinstance(cell, str) and str(cell) in ("nan", "<NA>")


def _rows(column: NDArray[Any], values: Any) -> list[list[int]]:
    wanted = [str(value) for value in np.atleast_1d(np.array(values, object))]
    return _native.rows_with([str(cell) for cell in column], wanted)
