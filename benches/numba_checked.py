"""A peer in Numba that makes the checks that nrooks makes, by the same methods."""

from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from peers import Rooks, numba_counting, numba_counting_parallel

Words = NDArray[np.uint64]
_Function = TypeVar("_Function")

_BATCH = 8192
_AHEAD = 256


def _compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function))


def _inlined(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, inline="always"))


def _prefetch_in_llvm(_: Any, address: Any) -> Any:
    """Numba has none of its own."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(prefetch, [builder.inttoptr(arguments[0], pointer), *map(number, (0, 3, 1))])

    return numba.void(address), generate


_prefetch: Any = intrinsic(_prefetch_in_llvm)


@_inlined
def _hash(cell: Any) -> Any:
    """It can be undone, so equal hashes are equal cells."""
    mixed = cell * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)


@_inlined
def _word(hashed: Any, words: int) -> Any:
    return (hashed >> np.uint64(32)) * np.uint64(words) >> np.uint64(32)


@_inlined
def _bits(hashed: Any) -> Any:
    one, last = np.uint64(1), np.uint64(63)
    bits = one << (hashed >> np.uint64(13) & last) | one << (hashed >> np.uint64(19) & last)
    return bits | one << (hashed >> np.uint64(25) & last)


@_compiled
def _sift(hashes: Words, bloom: Words, found: Words, enters: bool) -> int:
    """Writes those that seem to be in a Bloom filter to `found`, and counts them."""
    count, start = np.uint64(0), np.uint64(bloom.ctypes.data)
    for index in range(len(hashes)):
        if index + _AHEAD < len(hashes):
            _prefetch(start + np.uint64(8) * _word(hashes[index + _AHEAD], len(bloom)))
        word, bits = _word(hashes[index], len(bloom)), _bits(hashes[index])
        if bloom[word] & bits == bits:
            found[count] = hashes[index]
            count += np.uint64(1)
        if enters:
            bloom[word] |= bits
    return int(count)


@_compiled
def _pass(cells: Words, bloom: Words, share: int, shares: int, enters: bool) -> Words:
    """Sifts one share of the hashes."""
    found, count = np.empty(len(cells), np.uint64), 0
    hashes = np.empty(min(_BATCH, len(cells)), np.uint64)
    for start in range(0, len(cells), _BATCH):
        batch, kept = cells[start : start + _BATCH], np.uint64(0)
        for index in range(len(batch)):
            hashes[index] = _hash(batch[index])
        for index in range(len(batch)):
            hashes[kept] = hashed = hashes[index]
            kept += np.uint64(hashed >> np.uint64(31) & np.uint64(shares - 1) == np.uint64(share))
        count += _sift(hashes[:kept], bloom, found[count:], enters)
    return found[:count]


@_compiled
def _repeats_by_filter(cells: Words, share: int, shares: int) -> bool:
    seen = np.zeros(max(len(cells) // 8, min(len(cells), 1 << 14)) // shares + 1, np.uint64)
    suspects = _pass(cells, seen, share, shares, True)
    suspected = np.zeros(len(suspects) + 1, np.uint64)
    for hashed in suspects:
        suspected[_word(hashed, len(suspected))] |= _bits(hashed)
    hashes = _pass(cells, suspected, share, shares, False)
    return len(set(hashes)) < len(hashes)


@_compiled
def _repeats_by_bitmap(lines: NDArray[np.uint32], top: int, left: int, box: Any) -> bool:
    taken, shared = np.zeros(box[0] * box[1] // 64 + 1, np.uint64), np.uint64(0)
    for rook in range(len(lines) // 2):
        cell = np.uint64((lines[2 * rook] - top) * box[1] + lines[2 * rook + 1] - left)
        bit = np.uint64(1) << (cell & np.uint64(63))
        shared |= taken[cell >> np.uint64(6)] & bit
        taken[cell >> np.uint64(6)] |= bit
    return bool(shared)


@_compiled
def _extent(lines: NDArray[np.uint32]) -> tuple[Any, Any, Any, Any]:
    top = bottom = lines[0]
    left = right = lines[1]
    for rook in range(len(lines) // 2):
        top, bottom = min(top, lines[2 * rook]), max(bottom, lines[2 * rook])
        left, right = min(left, lines[2 * rook + 1]), max(right, lines[2 * rook + 1])
    return np.int64(top), np.int64(left), np.int64(bottom), np.int64(right)


def _checked(rooks: Rooks, shares: int) -> int:
    lines = rooks.reshape(-1).view(np.uint32)
    top, left, bottom, right = _extent(lines)
    if max(bottom, right) >= len(rooks):
        raise ValueError("a rook is off the board")
    box, repeats = (bottom - top + 1, right - left + 1), 0
    if box[0] * box[1] <= max(8 * len(rooks), 1 << 20):
        repeats += _repeats_by_bitmap(lines, top, left, box)
    else:
        cells = lines.view(np.uint64)
        for share in numba.prange(shares):
            repeats += _repeats_by_filter(cells, share, shares)
    if repeats:
        raise ValueError("two rooks share a cell")
    return int(numba_counting_parallel(rooks) if shares > 1 else numba_counting(rooks))


_alone: Any = numba.njit(_checked)
_in_halves: Any = numba.njit(_checked, parallel=True)


def one_thread(rooks: Rooks) -> int:
    return int(_alone(rooks, 1))


def two_threads(rooks: Rooks) -> int:
    return int(_in_halves(rooks, 2))
