"""Lets a column of floats in a dict of columns also take a word, such as "crash" for a result."""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray


def admit_words(table: Any, factors: Container[str]) -> None:
    """Lets the user assign strings to the arrays of floats in `table`, if it is a dict of columns.

    The columns named in `factors` hold the study's inputs, and are left as they are.
    """
    if isinstance(table, dict):
        for name, cells in table.items():
            if type(cells) is np.ndarray and cells.dtype.kind == "f" and str(name) not in factors:
                table[name] = column = cells.view(_Results)
                column.home = (table, name)


class _Results(np.ndarray[Any, Any]):
    """An array of floats in a dict of columns, which also accepts a word such as "crash".

    An array cannot change its type. So when a word is assigned, an array of objects replaces this
    array in the dict. The user may still hold this array, so indexing it then reads and writes the
    replacement.
    """

    home: tuple[dict[Any, NDArray[Any]], Any] | None = None
    """The dict that holds this array, and the array's key in it.

    This is None in a slice or a copy, which behaves like any other array.
    """

    def _successor(self) -> NDArray[Any] | None:
        column = self.home and self.home[0].get(self.home[1])
        if isinstance(column, np.ndarray) and column.dtype == object and len(column) == len(self):
            return column
        return None

    def __getitem__(self, rows: Any) -> Any:
        successor = self._successor()
        return (np.asarray(self) if successor is None else successor)[rows]

    def __setitem__(self, rows: Any, cells: Any) -> None:
        successor = self._successor()
        try:
            (np.asarray(self) if successor is None else successor)[rows] = cells
        except ValueError:
            if self.home is None or self.home[0].get(self.home[1]) is not self:
                raise
            successor = np.array(self, object)
            successor[rows] = cells
            self.home[0][self.home[1]] = successor

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return self if array is self else np.asarray(array)[()]

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(self[...])
