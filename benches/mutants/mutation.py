"""Makes the *mutants* of a function: its copies with one operator, bound or index changed."""

import ast
import copy
import inspect
from collections.abc import Callable, Iterator

OTHER_OPERATORS: dict[type[ast.AST], list[ast.AST]] = {
    ast.Add: [ast.Sub()],
    ast.Sub: [ast.Add()],
    ast.Mult: [ast.Add()],
    ast.FloorDiv: [ast.Mod()],
    ast.LShift: [ast.RShift()],
    ast.RShift: [ast.LShift()],
    ast.BitOr: [ast.BitAnd(), ast.BitXor()],
    ast.Lt: [ast.LtE(), ast.Gt(), ast.NotEq()],
    ast.LtE: [ast.Lt(), ast.GtE(), ast.Eq()],
    ast.Gt: [ast.GtE(), ast.Lt(), ast.NotEq()],
    ast.GtE: [ast.Gt(), ast.LtE(), ast.Eq()],
    ast.Eq: [ast.NotEq(), ast.LtE(), ast.GtE()],
    ast.And: [ast.Or()],
    ast.Or: [ast.And()],
}


def off_by_one(value: ast.expr) -> list[ast.expr]:
    return [ast.BinOp(value, operator, ast.Constant(1)) for operator in (ast.Add(), ast.Sub())]


def changes(node: ast.AST) -> Iterator[tuple[str, object]]:
    """Yields each field of `node` that may be changed, with a new value for it."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (("op", other) for other in OTHER_OPERATORS[type(op)])
        case ast.Compare(ops=[op], comparators=[bound]):
            yield from (("ops", [other]) for other in OTHER_OPERATORS[type(op)])
            if not isinstance(bound, ast.Constant):
                yield from (("comparators", [other]) for other in off_by_one(bound))
        case ast.Constant(value=int(number)):
            yield from (("value", other) for other in (number + 1, number - 1))
        case ast.Subscript(slice=ast.Name() as index):
            yield from (("slice", other) for other in off_by_one(index))
        case ast.Call(func=ast.Name(id="range"), args=[ast.Name() | ast.Call() as end]):
            yield from (("args", [other]) for other in off_by_one(end))


def as_solution(function: Callable[..., int]) -> ast.FunctionDef:
    """The function under LeetCode's name, and with no annotations, which would be mutated too."""
    (tree,) = ast.parse(inspect.getsource(function)).body
    assert isinstance(tree, ast.FunctionDef)
    tree.name = "minMoves"
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def mutants(tree: ast.FunctionDef) -> Iterator[str]:
    for place, node in enumerate(ast.walk(tree)):
        for field, value in changes(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[place], field, value)
            yield ast.unparse(mutant)
