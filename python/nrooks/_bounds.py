"""Gives each column of an array of runs its range, from `l_bounds`, `u_bounds` and `log`."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from nrooks import _convert, _factors, _native
from nrooks._factors import Factor
from nrooks._frames import LARGEST_EXACT, Array


def read(
    sample: Any, bounds: tuple[Any, Any, Any], added: list[Any], *, as_float64: bool
) -> tuple[Array, list[Factor]]:
    """Returns `sample` as an array, and for each column a factor (input variable) with its bounds.

    `added` names factors that are new to the study. An empty column is appended for each of them
    that the sample has no column for.
    """
    given = list(sample) if isinstance(sample, Iterator) else sample
    array = _convert.table(given, "sample")
    if array.ndim != 2:
        raise _native.Error(f"sample must have the shape (n, d), not {array.shape}")
    labels = list(sample.columns) if hasattr(sample, "columns") else None
    names = labels or list(range(array.shape[1]))
    columns = list(array.T)
    if array.size and array.dtype.kind == "f" and np.abs(array).max() >= float(LARGEST_EXACT):
        # Converting to one array of floats has rounded any large integers, so take the columns from
        # the sample as it was given.
        originals = [np.asarray(given[name]) for name in labels] if labels else None
        columns = originals or list(np.array(given, object).T) if array.itemsize == 8 else columns
    for name in added:
        if str(name) not in map(str, names) and (labels or name == len(names)):
            names.append(name)
            columns.append(np.full(len(array), np.nan, np.result_type(array.dtype, np.float32)))
    if not names:
        raise _native.Error("there are no factors")
    if len(set(names)) < len(names):
        raise _native.Error("several columns have the same name")

    l_bounds, u_bounds, log = bounds
    lows = _each(0.0 if l_bounds is None else l_bounds, "l_bounds", "iuf", names, labels)
    highs = _each(1.0 if u_bounds is None else u_bounds, "u_bounds", "iuf", names, labels)
    factors = []
    for name, *ends in zip(names, lows, highs, _each(log, "log", "b", names, labels), strict=True):
        with _factors.naming(name):
            domain = _native.Domain.between(*ends)
        factors.append(Factor(name, None if l_bounds is None and u_bounds is None else domain))
    if as_float64 and array.dtype == np.float32:
        # A value that is past a bound only through float32's rounding is moved onto the bound.
        within = array.astype(np.float64).clip(lows, highs)
        is_near = np.isclose(array, within, float(np.finfo(np.float32).eps), 0)
        columns = list(np.where(is_near, within, array).T)
    return Array(dict(zip(names, columns, strict=True)), is_all_floats=True), factors


def _each(
    value: Any, name: str, kinds: str, names: list[Any], labels: list[Any] | None
) -> list[Any]:
    """Expands the argument called `name` to a list with one value for each factor."""
    _convert.check_unmasked(value, name)
    array = np.asarray(_in_order(value, name, names) if labels else value)
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must hold {'bools' if kinds == 'b' else 'numbers'}, not {value!r}")
    if array.shape not in [(), (1,), (len(names),)]:
        raise _native.Error(f"{name} must be one value or {len(names)}, not of shape {array.shape}")
    return list(np.broadcast_to(array, len(names)).tolist())


def _in_order(value: Any, name: str, columns: list[Any]) -> Any:
    """Puts a dict, or a Series labelled with column names, in the order of the `columns`."""
    if not (isinstance(value, Mapping) or hasattr(value, "iloc")):
        return value
    labels = list(value.keys())
    given = dict(value.items())
    is_positional = labels in (columns, list(range(len(labels))))
    if not isinstance(value, Mapping) and (is_positional or given.keys().isdisjoint(columns)):
        return value
    for column in columns:
        if column not in given or len(given) < len(labels):
            raise _native.Error(f"{name} must have one value for {column!r}, but has {labels}")
    return [given[column] for column in columns]
