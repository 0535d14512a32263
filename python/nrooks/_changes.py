"""Rows that do not count, as Python users name them."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nrooks import _convert, _native
from nrooks._frames import is_null

Failed: TypeAlias = ArrayLike | Mapping[Any, Any]
Outside: TypeAlias = Literal["keep", "refuse"] | None
Was: TypeAlias = Mapping[Any, Any]


class Changes:
    """The native module reads its attributes."""

    def __init__(
        self, table: Any, failed: Failed | None, outside: Outside, was: Was | None, done: int | None
    ) -> None:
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
        self.mask: list[Any] | None = None
        if isinstance(failed, Mapping):
            self.failed_cells = [(str(name), _texts(held)) for name, held in failed.items()]
        elif failed is not None and _is_mask(_items(failed)):
            self.mask = _items(_aligned(failed, table))
        elif failed is not None:
            self.failed_ids = _texts(failed)
        self.failed_rows = [row for row, flag in enumerate(self.mask or []) if flag is True]

    def earlier_value(self, text: str) -> Any:
        """The value of `was` that the study has as `text`, with its type."""
        return next((value for value in self.earlier.values() if str(value) == text), text)


def _items(values: Any) -> list[Any]:
    listed = list(values) if isinstance(values, set) else values
    items = np.atleast_1d(np.array(listed, object))
    return [bool(item) if isinstance(item, np.bool_) else item for item in items]


def _texts(values: Any) -> list[str]:
    return ["" if is_null(item) else str(item) for item in _items(values)]


def _is_mask(items: list[Any]) -> bool:
    """A comparison with a null is null, and names no row."""
    return {type(item) for item in items if not is_null(item)} == {bool}


def _aligned(mask: Any, table: Any) -> Any:
    """A Series goes by its index, as pandas has it."""
    if not (hasattr(mask, "iloc") and hasattr(table, "iloc")) or mask.index.equals(table.index):
        return mask
    if not (mask.index.is_unique and table.index.isin(mask.index).all()):
        raise _native.Error("failed is a Series whose index does not match the table's")
    return mask.reindex(table.index)
