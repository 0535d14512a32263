"""The Python API of the n-rooks puzzle: boards, shortest plans of moves, and checks of a plan."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from typing import Any, Literal, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nrooks import _convert, _native, _notebook
from nrooks._waiting import feeding, interruptibly

Rooks: TypeAlias = ArrayLike | Iterable[Sequence[int]]
Size: TypeAlias = int | tuple[int, int] | None
Moves: TypeAlias = str | bytes | NDArray[np.integer[Any]] | Iterable[Sequence[int | str]]

_Result = TypeVar("_Result")

_MAX_SHOWN_ROOKS = 12
# At these sizes and above, a call may take a tenth of a second.
_MANY_ROOKS = 1_000_000
_MANY_ROOKS_TO_VERIFY = 20_000
_MANY_BYTES = 1_000_000


def min_moves(
    rooks: Rooks, *, size: Size = None, method: Literal["auto", "counting", "sorting"] = "auto"
) -> int:
    """Returns the fewest moves after which no two rooks share a row or a column.

    >>> nrooks.min_moves([[0, 0], [0, 1], [0, 2], [0, 3]])
    6
    >>> nrooks.min_moves([[1, 0], [1, 1], [1, 2]], size=10**9)
    2

    Args:
        rooks: A `[row, column]` for each rook, as a list, an array or a data frame. A
            C-contiguous array of int32 or int64 is read without a copy, so no other thread may
            write to it during the call. If one does, you get an error or a number that means
            nothing.
        size: The board's side, or its `(rows, columns)`. By default, n rooks stand on an n×n
            board.
        method: The algorithm to use. Each gives the same number.
    """
    is_plain = size is None and method in ("auto", "counting")
    # On a small array, converting would take as long as counting.
    is_ready = is_plain and type(rooks) is np.ndarray and rooks.size < _MANY_ROOKS
    if is_ready and (moves := _native.min_moves_in_place(rooks)) is not None:
        return moves
    cells = _convert.rooks(rooks)
    count = partial(_count, cells, _convert.sides(size), method, may_borrow=is_plain)
    return interruptibly(count, is_long=len(cells) >= _MANY_ROOKS)


def _count(
    cells: NDArray[Any], sides: tuple[int, int] | None, method: str, *, may_borrow: bool
) -> int:
    moves = _native.min_moves_in_place(cells) if may_borrow else None
    return _native.min_moves(cells, sides, method) if moves is None else moves


class ParseWarning(UserWarning):
    """Warns that `Board.parse` had to guess how to read an ambiguous text.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     board = nrooks.Board.parse("0,1\\n1,0")  # a rook, or pandas' default header?
    >>> caught[0].category is nrooks.ParseWarning
    True
    """


@dataclass(frozen=True)
class Verdict:
    """The outcome of checking a plan of rook moves. It is true only for a shortest solution.

    >>> verdict = nrooks.Board([[0, 0], [0, 1]]).verify([(0, "R")])
    >>> verdict.kind, verdict.index
    ('illegal', 0)
    >>> print(verdict)
    illegal move 1: rook 0 going right from (0, 0) runs into rook 1 at (0, 1)
    """

    kind: Literal["minimal", "longer", "not peaceful", "illegal"]
    message: str
    moves: int
    """The number of legal one-cell moves that were made."""
    index: int | None
    """The position from 0 of the illegal move in the plan, or None if every move was legal."""

    @property
    def is_minimal(self) -> bool:
        """Whether the moves are legal and solve the puzzle, and no solution has fewer.

        >>> nrooks.Board([[0, 0]]).verify([]).is_minimal
        True
        """
        return self.kind == "minimal"

    def __bool__(self) -> bool:
        return self.is_minimal

    def __str__(self) -> str:
        return self.message


class Board:
    """A board of the n-rooks puzzle, with rooks on distinct cells. It draws itself in Jupyter.

    `rooks` holds a `[row, column]` for each rook, and both arguments are as for `nrooks.min_moves`.

    >>> nrooks.Board([[0, 0], [1, 0], [1, 1]])
    Board([[0, 0], [1, 0], [1, 1]], size=(3, 3))
    """

    def __init__(self, rooks: Rooks, size: Size = None) -> None:
        cells = _convert.rooks(rooks)
        sides = _convert.sides(size)
        self._board = interruptibly(
            lambda: _native.Board(cells, sides), is_long=len(cells) >= _MANY_ROOKS
        )

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        size: Size = None,
        base: Literal[0, 1] | None = None,
        header: bool | None = None,
        row_names: bool | None = None,
        form: Literal["list", "json", "table", "judge", "grid"] | None = None,
        sheet: str | None = None,
    ) -> Self:
        """Reads a board in any format that the `nrooks` command reads, and with the same options.

        `size` is the board's side, or its `(rows, columns)`. The other arguments settle what would
        otherwise be guessed from the text. `form` is the format, and `base` is the number of the
        first row and column. `header` and `row_names` say whether a table starts with a row and
        with a column of names. `sheet` names the sheet of a workbook.

        >>> nrooks.Board.parse("R..\\nRR.\\n...")
        Board([[0, 0], [1, 0], [1, 1]], size=(3, 3))
        """
        from_one = None if base is None else _convert.whole(base, "base", 0, 1) == 1
        board = cls.__new__(cls)
        data = _convert.text(text, "the text")
        sides = _convert.sides(size)
        board._board, notes = interruptibly(
            lambda: _native.Board.parse(data, sides, from_one, header, row_names, (form, sheet)),
            is_long=_is_long(data),
        )
        for note in notes:
            warnings.warn(note, ParseWarning, stacklevel=2)
        return board

    @property
    def rooks(self) -> NDArray[np.int64]:
        """A new (n, 2) array of the rooks' cells.

        >>> nrooks.Board.parse("2\\n1 1\\n1 2").rooks.tolist()
        [[0, 0], [0, 1]]
        """
        return self._interruptibly(self._board.rooks)

    @property
    def size(self) -> tuple[int, int]:
        """The board's number of rows and of columns.

        >>> nrooks.Board([[0, 0]], size=(2, 5)).size
        (2, 5)
        """
        return self._board.size()

    def min_moves(self, *, method: Literal["auto", "counting", "sorting"] = "auto") -> int:
        """The fewest moves after which no two rooks share a row or a column.

        The method "counting" does not apply to a board with more rows or columns than rooks.

        >>> nrooks.Board([[0, 0], [1, 0], [1, 1]]).min_moves(method="sorting")
        3
        """
        return self._interruptibly(lambda: self._board.min_moves(method))

    def plan(self) -> Plan:
        """Returns a shortest sequence of moves that solves the board, with no two rooks colliding.

        >>> nrooks.Board([[0, 0], [1, 0], [1, 1]]).plan()
        <Plan of 3 moves>
        """
        return Plan(self)

    def verify(self, plan: Plan | Moves) -> Verdict:
        """Plays the given moves on this board, and judges whether they are a shortest solution.

        `plan` is a `Plan`, a plan's text, or a sequence of slides and steps, which may be mixed. A
        slide is `(rook, from row, from column, to row, to column)`, and a step is
        `(rook, direction)`.

        >>> board = nrooks.Board([[0, 0], [0, 1]])
        >>> print(board.verify([(0, "D"), (0, "U"), (1, 0, 1, 1, 1)]))
        legal but longer: 3 moves, 2 more than the minimum of 1
        """
        return Verdict(*self._playing(self._board.verify, plan))

    def explain(self) -> str:
        """Explains how the fewest moves for this board are worked out, as text to print.

        >>> print(nrooks.Board([[0, 0], [1, 0], [1, 1]]).explain())  # doctest: +ELLIPSIS
        The goal is one rook in each row and each column, ...
        ...
        Total: 1 for rows + 2 for columns = 3 moves. ...
        ...
        """
        return self._interruptibly(self._board.explain)

    def replay(self, path: str | PathLike[str], plan: Plan | Moves | None = None) -> None:
        """Writes a page (`.html`) or a picture (`.svg`) that animates `plan`.

        Without `plan`, it animates a shortest plan.

        >>> nrooks.Board([[0, 0], [0, 1]]).replay("replay.html")
        """
        if plan is None:
            text = self._board.replay(path, None)
        else:
            text = self._playing(lambda moves: self._board.replay(path, moves), plan)
        _native.save(path, text)

    def _interruptibly(self, work: Callable[[], _Result]) -> _Result:
        return interruptibly(work, is_long=len(self) >= _MANY_ROOKS)

    def _playing(self, play: Callable[[_convert.Moves], _Result], plan: Plan | Moves) -> _Result:
        moves = _convert.moves(plan.slides if isinstance(plan, Plan) else plan)
        is_long = len(self) >= _MANY_ROOKS_TO_VERIFY
        if isinstance(moves, bytes):
            return interruptibly(lambda: play(moves), is_long=is_long or _is_long(moves))
        return feeding(play, moves, is_long=is_long)

    def __len__(self) -> int:
        return len(self._board)

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __reduce__(self) -> tuple[type[Self], tuple[NDArray[np.int64], tuple[int, int]]]:
        return type(self), (self.rooks, self.size)

    def __repr__(self) -> str:
        if len(self) > _MAX_SHOWN_ROOKS:
            return f"<Board of {len(self)} rooks, size={self.size}>"
        return f"Board({self.rooks.tolist()}, size={self.size})"

    def _repr_html_(self) -> str | None:
        try:
            return _notebook.image(self._board.still(), f"A board of {len(self)} rooks")
        except _native.Error:
            return None


class Plan:
    """A shortest sequence of moves that solves a board. It is shown as an animation in Jupyter.

    Each rook makes at most two slides, a slide being a straight move over one or more cells.

    >>> nrooks.Plan(nrooks.Board([[0, 0], [0, 1]]))
    <Plan of 1 move>
    """

    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise TypeError(f"a plan is made for a Board, not {type(board).__name__}")
        self._board = board
        self._plan = board._interruptibly(board._board.plan)

    @property
    def moves(self) -> int:
        """The plan's length, counted in moves of one rook by one cell.

        >>> nrooks.Board([[0, 0], [0, 1], [0, 2]]).plan().moves
        3
        """
        return self._plan.moves()

    @cached_property
    def slides(self) -> NDArray[np.int64]:
        """The plan as an array, with a row for each straight move over one or more cells, in order.

        The columns are: rook, from row, from column, to row, to column.

        >>> nrooks.Board([[0, 0], [0, 1], [0, 2]]).plan().slides.tolist()
        [[2, 0, 2, 2, 2], [1, 0, 1, 1, 1]]
        """
        return _read_only(self._board._interruptibly(self._plan.slides))

    @cached_property
    def targets(self) -> NDArray[np.int64]:
        """The final cell of each rook, as an (n, 2) array.

        >>> nrooks.Board([[0, 0], [0, 1], [0, 2]]).plan().targets.tolist()
        [[0, 0], [1, 1], [2, 2]]
        """
        return _read_only(self._board._interruptibly(self._plan.targets))

    def steps(self) -> Iterator[tuple[int, str]]:
        """Yields each one-cell move of the plan, as the rook and "U", "D", "L" or "R".

        >>> list(nrooks.Board([[0, 0], [0, 1], [0, 2]]).plan().steps())
        [(2, 'D'), (2, 'D'), (1, 'D')]
        """
        for slide in self.slides:
            rook, from_row, from_col, to_row, to_col = slide.tolist()
            lengths = from_row - to_row, to_row - from_row, from_col - to_col, to_col - from_col
            length = max(lengths)
            yield from itertools.repeat((rook, _convert.DIRECTIONS[lengths.index(length)]), length)

    def __reduce__(self) -> tuple[type[Self], tuple[Board]]:
        return type(self), (self._board,)

    def __repr__(self) -> str:
        return f"<Plan of {self.moves} move{'' if self.moves == 1 else 's'}>"

    def _repr_html_(self) -> str | None:
        board = self._board._board
        try:
            return _notebook.image(board.replay("picture.svg", None), repr(self).strip("<>"))
        except _native.Error:
            still = self._board._repr_html_()
            return still and still + _notebook.frame(board.replay("page.html", None))


def _is_long(text: bytes) -> bool:
    """Whether parsing `text` as a board may be slow, because it is long or compressed.

    A gzip file or a spreadsheet workbook may unpack to 1,000 times its size.
    """
    return len(text) >= _MANY_BYTES or text.startswith((b"\x1f\x8b", b"PK"))


def _read_only(array: NDArray[np.int64]) -> NDArray[np.int64]:
    array.flags.writeable = False
    return array
