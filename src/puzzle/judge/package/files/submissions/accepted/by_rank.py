#!/usr/bin/env python3
"""The rook of rank i goes to line i. Of those that go one way, the one in front leaves first."""

import sys

numbers = [int(word) for word in sys.stdin.read().split()]
steps: "list[str]" = []
for lines, (back, on) in ((numbers[1::2], "UD"), (numbers[2::2], "LR")):
    ranked = sorted((line, rook) for rook, line in enumerate(lines, 1))
    ways = [(rook, target - line) for target, (line, rook) in enumerate(ranked, 1)]
    for rook, way in ways:
        steps += [f"{rook} {back}"] * -way
    for rook, way in reversed(ways):
        steps += [f"{rook} {on}"] * way
print(len(steps))
print("\n".join(steps))
