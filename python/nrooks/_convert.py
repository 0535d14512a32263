"""Checks and converts users' arguments for the Rust extension, without overflow or rounding."""

import itertools
import numbers
import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nrooks._native import Error, columns_named

Moves: TypeAlias = bytes | Iterator[NDArray[np.int64]]

MAX_SIDE = 2**32 - 1
DIRECTIONS = "UDLR"
_BATCH = 65_536


def whole(value: SupportsIndex, name: str, low: int, high: int) -> int:
    """Returns the argument called `name` as an int, which must be from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        raise Error(f"{name} must be from {low} to {high}, not {number}")
    return number


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def sides(size: Any) -> tuple[int, int] | None:
    if size is None:
        return None
    pair = tuple(size) if isinstance(size, tuple | list) or np.ndim(size) == 1 else (size, size)
    if len(pair) != 2:
        raise Error(f"size must be a side or (rows, columns), not {size}")
    return whole(pair[0], "size", 1, MAX_SIDE), whole(pair[1], "size", 1, MAX_SIDE)


def text(value: object, name: str) -> bytes:
    if isinstance(value, str):
        return value.encode(errors="replace")
    if isinstance(value, bytes):
        return value
    raise TypeError(f"{name} must be str or bytes, not {type(value).__name__}")


def check_unmasked(value: Any, name: str) -> None:
    """Refuses masked values, because NumPy silently drops a mask, even from rows in a list."""
    is_list = isinstance(value, list | tuple)
    kinds = set(map(type, value)) if is_list else {type(value)}
    if any(issubclass(kind, np.ma.MaskedArray) for kind in kinds) and any(
        map(np.ma.is_masked, value if is_list else [value])
    ):
        raise Error(f"{name} has masked values")


def table(value: Any, name: str) -> NDArray[Any]:
    """Converts `value` to an array of real numbers.

    A number that fits no NumPy type, such as 10**30 or a `Fraction`, stays a Python object.
    """
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be rows of numbers, not {type(value).__name__}")
    rows = value if hasattr(value, "__array__") else list(value)
    check_unmasked(rows, name)
    try:
        array = np.asarray(rows)
    except ValueError:
        raise Error(f"the rows of {name} differ in length") from None
    if array.dtype.kind not in "iuf":
        for item in array.flat:
            if isinstance(item, bool | np.timedelta64) or not isinstance(item, numbers.Real):
                raise TypeError(f"{name} must hold real numbers, not {type(item).__name__}")
    return array


def integers(value: Any, name: str, width: int) -> NDArray[Any]:
    """Converts `value` to an (n, width) array of int32 or int64, with no copy if it is one."""
    array = table(value, name)
    if array.shape == (0,):
        array = array.reshape(0, width)
    if array.ndim != 2 or array.shape[1] != width:
        raise Error(f"{name} must have the shape (n, {width}), not {array.shape}")
    if not np.can_cast(array.dtype, np.int64):
        with np.errstate(invalid="ignore"):
            faults = [
                (array % 1 != 0, "is not a whole number"),
                (abs(array) > np.float64(MAX_SIDE), "is off any board"),
            ]
        for is_bad, fault in faults:
            for row, column in np.argwhere(is_bad)[:1]:
                raise Error(f"{name}[{row}]: {array[row, column]} {fault}")
    kind = np.int32 if np.can_cast(array.dtype, np.int32) else np.int64
    return np.require(array, kind, ["ALIGNED"])


def rooks(value: Any) -> NDArray[Any]:
    """Converts the rooks' positions to an (n, 2) array of rows and columns.

    A data frame's columns are picked by name, as in a table file. If the names do not say which
    columns to use, the columns are taken in order.
    """
    if not hasattr(value, "columns"):
        return integers(value, "rooks", 2)
    names = list(value.columns)
    picked = columns_named([str(name) for name in names]) or range(len(names))
    if len(picked) != 2:
        raise Error(f"rooks must have the shape (n, 2), or columns named row and col, not {names}")
    # Convert one column at a time, since a frame would first cast both to one type.
    return np.hstack([integers(value[[names[column]]], "rooks", 1) for column in picked])


def moves(plan: Any) -> Moves:
    """Converts a sequence of rook moves to what the Rust extension checks: bytes or arrays.

    Text becomes bytes. Any other moves come in batches, so that an iterator is read lazily.
    """
    if isinstance(plan, str | bytes):
        return text(plan, "a plan")
    if isinstance(plan, np.ndarray) and plan.dtype.kind in "iuf":
        slides = _slides(plan)
        return (slides[start : start + _BATCH] for start in range(0, len(slides), _BATCH))
    if isinstance(plan, Mapping) or not isinstance(plan, Iterable):
        raise TypeError(f"a plan must be a Plan, text, slides or steps, not {type(plan).__name__}")
    return _batches(iter(plan))


def _batches(moves: Iterator[Any]) -> Iterator[NDArray[np.int64]]:
    for length, alike in itertools.groupby(moves, len):
        while batch := list(itertools.islice(alike, _BATCH)):
            yield _steps(batch) if length == 2 else _slides(batch)


def _slides(slides: Any) -> NDArray[np.int64]:
    return np.ascontiguousarray(integers(slides, "slides", 5), np.int64)


def _steps(steps: list[Any]) -> NDArray[np.int64]:
    codes = {direction: code for code, direction in enumerate(DIRECTIONS)}
    try:
        coded = [(rook, codes[direction]) for rook, direction in steps]
    except KeyError as unknown:
        raise Error(f"a direction is 'U', 'D', 'L' or 'R', not {unknown}") from None
    return np.ascontiguousarray(integers(coded, "steps", 2), np.int64)


def real(value: object, name: str) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def texts(given: object, name: str, example: str) -> list[str]:
    """Converts the argument `name`, which is one string such as `example` or a list of them."""
    items = [given] if isinstance(given, str) else () if given is None else given
    if not (isinstance(items, list | tuple) and all(isinstance(item, str) for item in items)):
        raise TypeError(f'{name} must be a list of strings, such as ["{example}"]')
    return list(items)
