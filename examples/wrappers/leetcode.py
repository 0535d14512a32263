"""Runs an unchanged `class Solution` on the board that comes on standard input.

nrooks stress -- python3 leetcode.py solution.py
"""

import importlib
import json
import runpy
import sys

# LeetCode has these in scope with no import.
MODULES = ["bisect", "collections", "functools", "heapq", "itertools", "math", "typing"]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: leetcode.py SOLUTION.py < BOARD")
    scope: dict[str, object] = {}
    for name in MODULES:
        module = importlib.import_module(name)
        # `typing.Counter` and `math.pow` must not hide what a solution means by them.
        public = {
            key: value for key, value in vars(module).items() if key[0] != "_" and key != "pow"
        }
        scope = public | scope | {name: module}

    # What the solution prints is for debugging, and only what it returns is the answer.
    answers, sys.stdout = sys.stdout, sys.stderr
    solution = runpy.run_path(sys.argv[1], init_globals=scope)["Solution"]()
    print(solution.minMoves(json.load(sys.stdin)), file=answers)


if __name__ == "__main__":
    main()
