"""The fewest moves that leave one rook in each row and each column.

n rooks stand on an n×n board. A move takes one rook to an adjacent cell, and two rooks never
share a cell. Rooks, rows and columns count from 0.

>>> nrooks.min_moves([[0, 0], [1, 0], [1, 1]])
3

`Board` also gives the moves and checks anyone else's, and `nrooks.latin` does the same in more
dimensions, for designs of experiments.
"""

from nrooks import _native, latin
from nrooks._board import Board, ParseWarning, Plan, Verdict, min_moves
from nrooks._native import Error
from nrooks._threads import set_threads

__all__ = ["Board", "Error", "ParseWarning", "Plan", "Verdict", "latin", "min_moves", "set_threads"]
__version__ = _native.VERSION
