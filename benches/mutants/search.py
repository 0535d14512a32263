"""A far larger search than that of `stress`, which shares no code with it.

As a program it reads a solution from standard input, and exits with 0 only if that is right on
every board.
"""

import math
import random
import sys
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product
from typing import Any

Cells = list[tuple[int, int]]

MOST_ROOKS = 500


def every_board(side: int) -> Iterator[Cells]:
    return map(list, combinations(product(range(side), range(side)), side))


def every_spread(side: int) -> Iterator[Cells]:
    for lines in combinations_with_replacement(range(side), side):
        yield list(zip(lines, range(side), strict=True))
        yield list(zip(range(side), lines, strict=True))


def random_boards(side: int, chance: random.Random) -> Iterator[Cells]:
    """Boards that fill the whole, a strip or a small block, and some that are nearly peaceful."""
    block = math.isqrt(side - 1) + 1
    for height, width in [(side, side), (1, side), (side, 1), (2, side), (side, 2), (block, block)]:
        for top, left in [(0, 0), (side - height, side - width)]:
            cells = chance.sample(range(height * width), side)
            yield [(top + cell // width, left + cell % width) for cell in cells]
    for moved in range(4):
        rows = list(range(side))
        for rook in chance.sample(range(side), moved):
            rows[rook] = chance.randrange(side)
        cols = chance.sample(range(side), side)
        yield list(zip(rows, cols, strict=True))
        yield list(zip(cols, rows, strict=True))


def boards(chance: random.Random) -> Iterator[Cells]:
    for side in range(1, 6):
        yield from every_board(side)
    for side in range(6, 10):
        yield from every_spread(side)
    for side in range(6, MOST_ROOKS + 1):
        yield from random_boards(side, chance)


def fewest_moves(cells: Cells) -> int:
    axes = map(sorted, zip(*cells, strict=True))
    return sum(abs(line - target) for lines in axes for target, line in enumerate(lines))


def main() -> None:
    scope: dict[str, Any] = {}
    exec(sys.stdin.read(), scope)
    chance = random.Random(0)
    for cells in boards(chance):
        chance.shuffle(cells)
        if scope["minMoves"]([list(cell) for cell in cells]) != fewest_moves(cells):
            sys.exit(1)


if __name__ == "__main__":
    main()
