"""Solves the n-rooks puzzle: the fewest moves that leave one rook in each row and each column.

>>> nrooks.min_moves([[0, 0], [1, 0], [1, 1]])
3

n rooks stand on an n×n board. A move takes one rook to an adjacent cell, and two rooks never
share a cell. Rooks, rows and columns count from 0.

`min_moves`     gives the fewest moves for a list of rooks.
`Board`         also gives the moves themselves as a `Plan`, and judges yours with a `Verdict`.
`latin`         plans experiments as Latin hypercubes. See `help(nrooks.latin)`.
`set_threads`   limits the number of cores that a call uses.
`Error`         is raised for a bad value, and is a `ValueError`.
`ParseWarning`  warns that `Board.parse` had to guess how to read a text.
"""

import importlib
from typing import TYPE_CHECKING

from nrooks import _native
from nrooks._native import Error

__all__ = ["Board", "Error", "ParseWarning", "Plan", "Verdict", "latin", "min_moves", "set_threads"]
__version__ = _native.VERSION

if TYPE_CHECKING:
    from nrooks import latin
    from nrooks._board import Board, ParseWarning, Plan, Verdict, min_moves
    from nrooks._threads import set_threads
else:
    # The other names load on first use, so that the command does not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'nrooks' has no attribute {name!r}")
        home = {"latin": "latin", "set_threads": "_threads"}.get(name, "_board")
        module = importlib.import_module(f"nrooks.{home}")
        return globals().setdefault(name, module if name == home else getattr(module, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
