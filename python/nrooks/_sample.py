"""A sample and its bounds, as the native module takes them."""

import numbers
import operator
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _factors, _frames, _native
from nrooks._factors import Factor
from nrooks._history import History, filled_in

_LARGEST_EXACT = 2**53


def _no_column(name: Any) -> NDArray[Any]:
    raise _native.Error(f"failed names the column {name!r}; without factors, every column is one")


class Sample:
    """A copy of the user's runs, so that no other thread can change them while they are read."""

    def __init__(
        self,
        sample: Any,
        l_bounds: Any,
        u_bounds: Any,
        log: Any,
        atol: float,
        history: History | None,
    ) -> None:
        self._given: Any = list(sample) if isinstance(sample, Iterator) else sample
        array = _convert.table(self._given, "sample")
        if array.ndim != 2:
            raise _native.Error(f"sample must have the shape (n, d), not {array.shape}")
        self._columns: list[Any] | None = (
            list(sample.columns) if hasattr(sample, "columns") else None
        )
        self._names: list[str] = [str(name) for name in self._columns or range(array.shape[1])]
        self._given_width: int = len(self._names)
        self._history: _native.History | None = None
        if history is not None:
            array, self._history = self._with_history(array, history)
        self._lows: list[Any] = self._each(0.0 if l_bounds is None else l_bounds, "l_bounds", "iuf")
        self._highs: list[Any] = self._each(
            1.0 if u_bounds is None else u_bounds, "u_bounds", "iuf"
        )
        self._logs: list[Any] = self._each(log, "log", "b")
        self._atol: float = _convert.real(atol, "atol")
        try:
            self.values: NDArray[np.float64] = np.array(array, np.float64, order="C")
        except OverflowError as error:
            raise _native.Error(f"sample: {error}") from None
        self.is_float32: bool = bool(array.dtype == np.float32)
        has_names = any(isinstance(column, str) for column in self._columns or [])
        self.are_bounds_assumed: bool = has_names and l_bounds is None and u_bounds is None

    def design(self, *, is_float32: bool) -> _native.Design:
        factors = []
        for name, *bounds in zip(self._names, self._lows, self._highs, self._logs, strict=True):
            with _factors.naming(name):
                factors.append((name, _native.Domain.between(*bounds)))
        return _native.Design(self.values, factors, self._atol, is_float32, None, self._history)

    def _with_history(
        self, array: NDArray[Any], history: History
    ) -> tuple[NDArray[Any], _native.History]:
        """`array` with what each new factor was, which may need a column at its end."""
        earlier, dtype = [], np.float32 if array.dtype == np.float32 else np.float64
        for name, value in (history.was or {}).items():
            if str(name) not in self._names and (self._columns or name == len(self._names)):
                self._names.append(str(name))
                self._columns = self._columns and [*self._columns, name]
                array = np.column_stack([array, np.full(len(array), np.nan, dtype)])
            if str(name) not in self._names:
                raise _native.Error(f"was: no factor is named {name!r}; they are {self._names}")
            index, was = self._names.index(str(name)), dtype(_convert.real(value, "was"))
            array = array.astype(dtype)
            factor = Factor(name, _native.Domain.any_number(), None)
            array[:, index] = filled_in(array[:, index], factor, was)
            earlier.append((index, float(was)))
        failed = history.failed_rows(_frames.labels(self._given, len(array)), _no_column)
        return array, _native.History(failed, history.outside == "keep", earlier)

    def clip_float32(self) -> None:
        """Puts back on its bound each value that only float32's rounding took past it."""
        if self.is_float32:
            within = self.values.clip(self._lows, self._highs)
            is_near = np.isclose(self.values, within, float(np.finfo(np.float32).eps), 0)
            self.values = np.where(is_near, within, self.values)

    def check_integers_survive(self) -> None:
        """Results are float64, which must not change an old run."""
        # The bounds are few, and a value beyond them is refused later.
        for factor, ends in enumerate(zip(self._lows, self._highs, strict=True)):
            if max(map(abs, ends)) < _LARGEST_EXACT or factor >= self._given_width:
                continue
            for run, value in enumerate(self._given_column(factor)):
                if isinstance(value, numbers.Integral) and operator.index(value) != float(value):
                    raise _native.Error(
                        f"run {run}, factor {self._names[factor]}: float64 cannot hold {value}, so "
                        "it would come back changed; subtract an offset from this factor"
                    )

    def _given_column(self, factor: int) -> list[Any]:
        """A frame or a list would first cast all its columns to one type."""
        if hasattr(self._given, "iloc"):
            return list(self._given.iloc[:, factor])
        if self._columns is not None:
            return list(self._given[self._columns[factor]])
        return list(np.array(self._given, object)[:, factor])

    def _each(self, value: Any, name: str, kinds: str) -> list[Any]:
        """One value for each factor."""
        _convert.check_unmasked(value, name)
        array, width = np.asarray(self._in_order(value, name)), len(self._names)
        if array.dtype.kind not in kinds:
            wanted = "bools" if kinds == "b" else "numbers"
            raise TypeError(f"{name} must hold {wanted}, not {value!r}")
        if array.shape not in [(), (1,), (width,)]:
            raise _native.Error(f"{name} must be one value or {width}, not of shape {array.shape}")
        return list(np.broadcast_to(array, width).tolist())

    def _in_order(self, value: Any, name: str) -> Any:
        """A dict or a Series whose labels are the names of a frame's columns is matched by name."""
        if self._columns is None or not (isinstance(value, Mapping) or hasattr(value, "iloc")):
            return value
        labels, given = list(value.keys()), dict(value.items())
        is_positional = labels in (self._columns, list(range(len(labels))))
        if not isinstance(value, Mapping) and (
            is_positional or given.keys().isdisjoint(self._columns)
        ):
            return value
        for column in self._columns:
            if column not in given or len(given) < len(labels):
                raise _native.Error(f"{name} must have one value for {column!r}, but has {labels}")
        return [given[column] for column in self._columns]
