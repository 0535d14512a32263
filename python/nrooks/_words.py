"""A column of results in a dict, which holds floats until it is given a word such as "crash"."""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray


def admit_words(table: Any, factors: Container[str]) -> None:
    """Lets each column of floats in a dict take words too, unless it is one of the `factors`."""
    if isinstance(table, dict):
        for name, cells in table.items():
            if cells.dtype.kind == "f" and str(name) not in factors:
                table[name] = column = cells.view(_Results)
                column.home = (table, name)


class _Results(np.ndarray[Any, Any]):
    """An array cannot change its type, so a word puts one of objects in its place in the dict."""

    home: tuple[dict[Any, NDArray[Any]], Any] | None = None
    """The dict and its key. A slice or a copy has none, and is like any other array."""
    _successor: NDArray[Any] | None = None

    def __setitem__(self, rows: Any, cells: Any) -> None:
        # Someone may still hold this array, and go on filling it in.
        if self._successor is not None:
            self._successor[rows] = cells
        try:
            super().__setitem__(rows, cells)
        except ValueError:
            if self._successor is None:
                if self.home is None or self.home[0].get(self.home[1]) is not self:
                    raise
                successor = np.array(self, object)
                successor[rows] = cells
                self._successor = self.home[0][self.home[1]] = successor

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))
