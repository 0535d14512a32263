"""Runs a solution as LeetCode would. The page and the command's driver share this file."""

from __future__ import annotations

import importlib
import operator
import sys
import time

# A program starts anew for each board, so what is slow to import waits until it is needed.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from typing import Any

FILE = "pasted.py"

FUNCTION_NAMES = ("minMoves", "min_moves")

# Where two have a name in common, the later one wins.
MODULES = """typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json sortedcontainers builtins""".split()  # noqa: SIM905

PYTHON_2_NAMES = {"xrange", "raw_input", "long", "unicode", "cmp", "izip", "imap", "ifilter"}
PYTHON_2_ATTRIBUTES = {"iteritems", "iterkeys", "itervalues", "has_key", "maxint", "izip", "imap"}
PYTHON_2_ERRORS = ("Missing parentheses in call", "parameters cannot be paren", "must be paren")


def leetcode_names() -> dict[str, Any]:
    names: dict[str, Any] = {}
    modules = {}
    for name in MODULES:
        try:
            module = modules[name] = importlib.import_module(name)
        except ImportError:
            continue
        public = getattr(module, "__all__", [key for key in vars(module) if key[0] != "_"])
        names.update((key, getattr(module, key)) for key in public)
    return {**names, **modules, "array": importlib.import_module("array")}


def python_2_spots(tree: ast.AST) -> list[tuple[int, str]]:
    """The lines and words that only Python 2 knows, unless the file defines them."""
    import ast

    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    defined: set[str | None] = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    defined |= {getattr(node, field, None) for node in nodes for field in ("name", "asname")}
    defined |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    spots = [(node.lineno, node.id) for node in names if node.id in PYTHON_2_NAMES]
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in PYTHON_2_ATTRIBUTES:
            spots.append((node.lineno, node.attr))
        elif isinstance(node, ast.Call) and any(word.arg == "cmp" for word in node.keywords):
            spots.append((node.lineno, "cmp"))
    return sorted(spot for spot in spots if spot[1] not in defined)


def check(source: str) -> None:
    import ast
    import traceback

    advice = "is Python 2. Write it in Python 3, which LeetCode calls Python3."
    try:
        compile(source, FILE, "exec", dont_inherit=True)
    except SyntaxError as error:
        traceback.print_exception(type(error), error, None)
        sys.exit(f"This {advice}" if any(part in error.msg for part in PYTHON_2_ERRORS) else 1)
    for line, word in python_2_spots(ast.parse(source)):
        sys.exit(f"{FILE}, line {line}: `{word}` {advice}")


def load(source: str, name: str) -> dict[str, Any]:
    """Runs the file in a module that can be looked up, as data classes need."""
    module = sys.modules[name] = type(sys)(name)
    if name != "__main__" or "minMoves" in source:
        vars(module).update(leetcode_names())
    module.__file__ = FILE
    sys.setrecursionlimit(10_000)
    exec(compile(source, FILE, "exec", dont_inherit=True), vars(module))
    return vars(module)


def mention_python_2(source: str) -> None:
    if ":type rooks:" in source:
        print("This is LeetCode's template for Python 2, but it ran as Python 3.", file=sys.stderr)


def function_in(source: str) -> Callable[[str], str]:
    """It takes N and each rook's row and column, and gives the nanoseconds and the answer."""
    scope = load(source, "pasted")
    names = dir(scope["Solution"]) if "Solution" in scope else scope
    name = next((name for name in FUNCTION_NAMES if name in names), None)
    if name is None:
        sys.exit(f"{FILE} has no `class Solution` with a method `minMoves`")

    def call(board: str) -> str:
        numbers = [int(word) for word in board.split()]
        rooks = [numbers[at : at + 2] for at in range(1, len(numbers), 2)]
        solve = getattr(scope["Solution"](), name) if "Solution" in scope else scope[name]
        started = time.perf_counter_ns()
        answer = solve(rooks)
        took = time.perf_counter_ns() - started
        try:
            answer = operator.index(answer)
        except TypeError:
            mention_python_2(source)
        return f"{took} {answer!r}"

    return call


def show(error: BaseException, source: str) -> None:
    """Prints the end of its traceback, from the learner's own file on."""
    import traceback

    frame = error.__traceback__
    while frame and frame.tb_frame.f_code.co_filename != FILE:
        frame = frame.tb_next
    traceback.print_exception(type(error), error, frame, limit=-12)
    mention_python_2(source)
