"""From a sample and what is asked of it to a result, through the native module."""

import itertools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nrooks import _native
from nrooks._request import Request
from nrooks._results import Extension, Report, Selection
from nrooks._runs import Runs
from nrooks._sample import Sample
from nrooks._waiting import patiently

Given: TypeAlias = Sample | Runs

_MEASURES = "discrepancy", "least_distance", "largest_correlation", "maxpro", "wraparound"
# Below this many runs² × factors, no call takes a tenth of a second unless it searches.
_MANY_TERMS = 10**6


def check(given: Given, strata: int | None, sizes: list[int] | None) -> tuple[Report, str | None]:
    design = given.design(is_float32=given.is_float32)
    ((seats, (own, random), verdict, stages), picture), warning = patiently(
        lambda: design.check(strata, sizes), is_long=is_long(given, strata or len(given.values))
    )
    is_latin, words, count, uncounted = verdict
    shares, empty, rows, lengths, rests = zip(*seats, strict=True)
    report = Report(
        is_latin=is_latin,
        strata=count,
        share_filled=list(shares),
        empty_strata=[each.tolist() for each in empty],
        clashes=list(map(_grouped, rows, lengths)),
        rests_on_rounding=any(rests),
        **dict(zip(_MEASURES, own, strict=True)),
        random=dict(zip(_MEASURES, random, strict=True)),
        stages=dict(stages) or None,
        uncounted=uncounted or None,
    )
    vars(report).update(_words=words, _picture=picture)
    return report, warning


def extend(given: Given, sizes: list[int], request: Request) -> tuple[Extension, str | None]:
    native, runs = request.native(), max(sizes)

    def grow(is_float32: bool) -> tuple[Extension, str | None]:
        design = given.design(is_float32=is_float32)
        (grown, picture), warning = design.extend(sizes, native)
        flat, dropped, proved_fewest, is_latin, reached, stages = grown
        if flat is None and isinstance(given, Runs):
            raise _native.Error(f"float32 cannot hold {runs} strata; make those columns float64")
        if flat is None:
            return grow(is_float32=False)
        rows, added = np.array(dropped, np.intp), flat.reshape(-1, given.values.shape[1])
        if isinstance(given, Runs):
            whole = given.grown(rows, added, stages)
        else:
            # A float32 sample stays one where it can, so that `check` forgives the same rounding.
            parts = [np.delete(given.values, rows, axis=0), added]
            whole = np.vstack(parts, dtype=np.float32 if is_float32 else np.float64)
        correlations = dict(zip(request.correlation or (), reached, strict=True))
        result = Extension(whole, rows, is_latin, proved_fewest, correlations or None)
        vars(result).update(_added=len(added), _picture=picture)
        return result, warning

    try:
        may_take_long = request.may_take_long() or len(sizes) > 1 or is_long(given, runs)
        return patiently(lambda: grow(given.is_float32), is_long=may_take_long)
    finally:
        native.give_up()


def select(pool: Runs, kept: Runs | None, runs: int, request: Request) -> Selection:
    native, offered = request.native(), pool.design(is_float32=pool.is_float32)
    done = None
    if kept is not None:
        done = kept.design(is_float32=kept.is_float32), [kept.first_cells(), pool.first_cells()]
    try:
        (chosen, shares, stage), picture = patiently(
            lambda: offered.select(done, runs, native), is_long=True
        )
    finally:
        native.give_up()
    rows = np.array(chosen, np.intp)
    new = pool.taken(rows)
    result = Selection(kept.joined(pool, rows, stage) if kept else new, new, rows, shares)
    vars(result).update(_picture=picture)
    return result


def is_long(given: Given, runs: int) -> bool:
    return bool(runs * runs * given.values.shape[1] >= _MANY_TERMS)


def _grouped(rows: NDArray[np.uintp], sizes: NDArray[np.uintp]) -> list[list[int]]:
    remaining = iter(rows.tolist())
    return [list(itertools.islice(remaining, size)) for size in sizes.tolist()]
