"""Latin hypercubes: check, extend and repair a design of experiments.

A `sample` is an (n, d) array with a run in each row, as in `scipy.stats.qmc`. Factor k ranges from
`l_bounds[k]` to `u_bounds[k]`, by default 0 to 1, on a log scale if `log[k]`. Each of the three may
also be one value for all factors. A sample is *Latin* when each of n equal strata of each factor
holds one run.

A value on a border counts for either side. `atol`, in the factor's units, widens that reach for
values that were rounded. Inputs are never changed.

>>> doubled = nrooks.latin.extend([[0.2, 0.6], [0.7, 0.1]], 4, rng=1).sample
>>> nrooks.latin.check(doubled).is_latin
True
"""

import numbers
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nrooks import _convert, _native

__all__ = ["Extension", "NotLatinWarning", "Report", "StudyWarning", "check", "extend", "repair"]

_MAX_SIZE = 2**32 - 1


class StudyWarning(UserWarning):
    """What the command warns of: a result that may not be what you want.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     report = nrooks.latin.check([[0.1], [0.1]], atol=0.5)
    >>> print(caught[0].message)  # doctest: +ELLIPSIS
    factor 0 is rounded by more than a stratum's width, ...
    """


class NotLatinWarning(StudyWarning):
    """`extend` kept old runs that clash, so its result is not exactly Latin.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     result = nrooks.latin.extend([[0.45], [0.55]], 3)
    >>> caught[0].category is nrooks.latin.NotLatinWarning, result.is_latin
    (True, False)
    """


@dataclass(frozen=True)
class Report:
    """What `check` found. It is true only if no runs clash. Lists have an item for each factor.

    >>> report = nrooks.latin.check([[0.1], [0.2], [0.6], [0.9]])
    >>> report.share_filled, report.empty_strata, report.clashes
    ([0.75], [[1]], [[[0, 1]]])
    """

    is_latin: bool
    strata: int
    share_filled: list[float]
    empty_strata: list[list[int]]
    """The strata that no run fills, from 0."""
    clashes: list[list[list[int]]]
    """Groups of rows that have too few strata between them."""
    rests_on_rounding: bool
    """Whether fewer strata would be filled if the values were exact."""
    discrepancy: float | None
    """As `qmc.discrepancy` gives it on the unit cube, or None if n² · d is over 10⁹."""

    # No field, so that a report's tuple and its dict hold only data.
    _words = ""

    def explain(self) -> str:
        """The report as the command prints it, with rows counted from 0.

        >>> print(nrooks.latin.check([[0.1], [0.2]]).explain())  # doctest: +ELLIPSIS
        not Latin: 2 runs, 1 factor
        factor 0: 1 of 2 strata filled (50%)
          empty: 0.5 to 1
          clash: rows 0, 1 in 0 to 0.5
        ...
        """
        return self._words

    def __bool__(self) -> bool:
        return self.is_latin


@dataclass(frozen=True, eq=False)
class Extension:
    """What `extend` made.

    >>> result = nrooks.latin.extend([[0.45], [0.55]], 3, strict=True)
    >>> result.sample.shape, len(result.dropped), result.is_latin, result.proved_fewest
    ((3, 1), 1, True, True)
    """

    sample: NDArray[np.floating[Any]]
    """The old rows that were kept, in their order, and then the new ones."""
    dropped: NDArray[np.intp]
    """The old rows that were given up."""
    is_latin: bool
    proved_fewest: bool
    """False if the search for `dropped` ran out of steps, so that fewer might do."""


def check(
    sample: ArrayLike,
    *,
    l_bounds: ArrayLike | None = None,
    u_bounds: ArrayLike | None = None,
    log: ArrayLike = False,
    strata: int | None = None,
    atol: float = 0.0,
) -> Report:
    """Whether `sample` is Latin or, with `strata`, part of a Latin design of that many runs.

    >>> sample = [[12.0, 0.30], [17.5, 0.02]]
    >>> bounds = {"l_bounds": [10, 0.01], "u_bounds": [20, 1], "log": [False, True]}
    >>> nrooks.latin.check(sample, **bounds).is_latin
    True
    """
    values, design = _design(sample, l_bounds, u_bounds, log, atol)
    count = len(values) if strata is None else _convert.whole(strata, "strata", 1, _MAX_SIZE)
    (factors, discrepancy, words), warning = design.check(count)
    _warn(warning)
    filled, empty, clashes, rests = zip(*factors, strict=True)
    report = Report(
        is_latin=not any(clashes),
        strata=count,
        share_filled=[each / count for each in filled],
        empty_strata=list(empty),
        clashes=list(clashes),
        rests_on_rounding=any(rests),
        discrepancy=discrepancy,
    )
    object.__setattr__(report, "_words", words)
    return report


def extend(
    sample: ArrayLike,
    n_total: int,
    *,
    l_bounds: ArrayLike | None = None,
    u_bounds: ArrayLike | None = None,
    log: ArrayLike = False,
    atol: float = 0.0,
    rng: int | np.random.Generator | None = None,
    strict: bool = False,
    optimize: bool = False,
) -> Extension:
    """Adds runs in the empty strata until there are `n_total`. `sample` may have no rows.

    A Latin sample extends exactly to any multiple of its size. At other sizes old runs mostly
    clash. They are then kept, with a `NotLatinWarning`, unless `strict` gives up the fewest.
    `optimize` swaps values among the new runs to lower the discrepancy. `rng` is a seed or a
    generator, and without it each call differs.

    >>> result = nrooks.latin.extend([[12.0], [17.0]], 4, l_bounds=10, u_bounds=20, rng=0)
    >>> sorted((result.sample[:, 0] // 2.5 * 2.5).tolist())
    [10.0, 12.5, 15.0, 17.5]
    """
    values, design = _design(sample, l_bounds, u_bounds, log, atol)
    runs = _convert.whole(n_total, "n_total", 1, _MAX_SIZE)
    options = _convert.flag(strict, "strict"), _convert.flag(optimize, "optimize")
    (new, dropped, proved_fewest, is_latin), warning = design.extend(runs, _seed(rng), *options)
    _warn(warning, StudyWarning if is_latin else NotLatinWarning)
    rows = np.array(dropped, np.intp)
    whole = np.vstack([np.delete(values, rows, axis=0), new.reshape(-1, values.shape[1])])
    # A float32 sample stays one, so that `check` forgives its rounding as `extend` did.
    return Extension(whole.astype(values.dtype, copy=False), rows, is_latin, proved_fewest)


def repair(
    sample: ArrayLike,
    *,
    l_bounds: ArrayLike | None = None,
    u_bounds: ArrayLike | None = None,
    log: ArrayLike = False,
    centered: bool = False,
) -> NDArray[np.float64]:
    """The Latin sample at the least Manhattan distance, or with `centered` at the strata's centres.

    >>> nrooks.latin.repair([[0.1], [0.3]]).round(6).tolist()
    [[0.1], [0.5]]
    >>> nrooks.latin.repair([[0.1], [0.3]], centered=True).tolist()
    [[0.25], [0.75]]
    """
    values, design = _design(sample, l_bounds, u_bounds, log, 0.0, is_result_exact=True)
    repaired, warning = design.repair(_convert.flag(centered, "centered"))
    _warn(warning)
    return repaired.reshape(values.shape)


def _warn(message: str | None, category: type[Warning] = StudyWarning) -> None:
    if message is not None:
        warnings.warn(message, category, stacklevel=3)


def _design(
    sample: ArrayLike,
    l_bounds: ArrayLike | None,
    u_bounds: ArrayLike | None,
    log: ArrayLike,
    atol: float,
    *,
    is_result_exact: bool = False,
) -> tuple[NDArray[np.floating[Any]], _native.Design]:
    given = _convert.table(sample, "sample")
    if given.ndim != 2:
        raise _native.Error(f"sample must have the shape (n, d), not {given.shape}")
    if not isinstance(atol, numbers.Real):
        raise TypeError(f"atol must be a number, not {type(atol).__name__}")
    width = given.shape[1]
    lows = _each(0.0 if l_bounds is None else l_bounds, "l_bounds", width, "iuf")
    highs = _each(1.0 if u_bounds is None else u_bounds, "u_bounds", width, "iuf")
    names = map(str, getattr(sample, "columns", range(width)))
    bounds = list(zip(names, lows, highs, _each(log, "log", width, "b"), strict=True))
    try:
        values = np.require(given, np.float64, ["C_CONTIGUOUS", "ALIGNED"])
    except OverflowError as error:
        raise _native.Error(f"sample: {error}") from None
    # The library allows for the error of float64, and float32 has more.
    relative = float(np.finfo(np.float32).eps) if given.dtype == np.float32 else 0.0
    if relative and is_result_exact:
        within = values.clip(lows, highs)
        values, relative = np.where(np.isclose(values, within, relative, 0), within, values), 0.0
    design = _native.Design(values, bounds, float(atol), relative)
    return given if relative else values, design


def _each(value: ArrayLike, name: str, width: int, kinds: str) -> list[Any]:
    """One value for each factor."""
    array = np.asarray(value)
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must hold {'bools' if kinds == 'b' else 'numbers'}, not {value!r}")
    if array.shape not in [(), (width,)]:
        raise _native.Error(f"{name} must be one value or {width}, not of shape {array.shape}")
    return list(np.broadcast_to(array, width).tolist())


def _seed(rng: int | np.random.Generator | None) -> int:
    """An integer is passed on as it is, so that it means what `--seed` does."""
    if isinstance(rng, numbers.Integral):
        return _convert.whole(rng, "rng", 0, 2**64 - 1)
    return int(np.random.default_rng(rng).integers(2**64, dtype=np.uint64))
