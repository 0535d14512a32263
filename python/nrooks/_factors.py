"""Factors as Python users give them: in a file, or in a dict."""

import contextlib
import numbers
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nrooks._native import Domain, Error, read_factors

Factors: TypeAlias = str | PathLike[str] | Mapping[Any, Any]

# A discrete distribution's tails are cut where no design has a stratum.
_TAIL = 1e-12
_MAX_VALUES = 10**6


@dataclass(frozen=True)
class Factor:
    name: Any
    domain: Domain
    choices: list[Any] | None
    """Its categories as they were given, by their index in a design."""
    is_observed: bool = False
    """Whether it was only named, so that its column told its kind."""

    def encode(self, column: NDArray[Any], was: Any = None) -> NDArray[np.float64]:
        """A column of the user's, as a design holds it. An unknown label is outside the bounds."""
        if self.choices is None:
            with contextlib.suppress(TypeError, ValueError):
                return column.astype(np.float64)

        def read(text: str) -> float | None:
            if self.choices is None:
                return _number(text)
            return self.domain.label_value(text, None if was is None else str(was))

        texts = [str(cell) for cell in column]
        values = {text: read(text) for text in set(texts)}
        for run, text in enumerate(texts):
            if values[text] is None:
                cause = f"{column[run]!r} is not a value of {self.domain.spelling()}"
                raise Error(f"run {run}, factor {self.name}: {cause}")
        return np.array([values[text] for text in texts], np.float64)

    def earlier(self, was: Any, dtype: np.dtype[Any]) -> float:
        """What the factor was before it was varied, as a column of that type holds it."""
        return float(self.encode(np.array([was], dtype if dtype.kind == "f" else object), was)[0])

    def decode(self, values: NDArray[np.float64]) -> NDArray[Any]:
        if self.choices is None:
            return values.astype(np.int64 if self.domain.is_whole() else np.float64)
        kinds = {type(choice) for choice in self.choices}
        choices = np.fromiter(self.choices, bool if kinds == {bool} else object)
        return choices[values.astype(np.intp)]


def read(factors: Factors, sheet: str | None) -> list[Factor]:
    if isinstance(factors, str | PathLike):
        listed = read_factors(str(factors), Path(factors).read_bytes(), sheet)
        return [Factor(name, domain, domain.labels()) for name, domain in listed]
    if not isinstance(factors, Mapping):
        raise TypeError(f"factors must be a dict or a file's path, not {type(factors).__name__}")
    if not factors:
        raise Error("there are no factors")
    return [_factor(name, given) for name, given in factors.items()]


def observed(name: Any, column: NDArray[Any]) -> Factor:
    """A column of a pool, whose cells tell whether it holds categories."""
    with contextlib.suppress(TypeError, ValueError):
        column.astype(np.float64)
        return Factor(name, Domain.any_number(), None, is_observed=True)
    labels = sorted(set(map(str, column)))
    with naming(name):
        return Factor(name, Domain.categories(labels), labels, is_observed=True)


@contextlib.contextmanager
def naming(name: object) -> Iterator[None]:
    """Adds the factor's name to an error."""
    try:
        yield
    except Error as error:
        raise Error(f"factor {name}: {error}") from None


def _factor(name: Any, given: Any) -> Factor:
    with naming(name):
        if isinstance(given, str):
            domain = Domain.spelled(given)
        elif _is_number(given):
            domain = Domain.numbers([float(given)])
        elif hasattr(given, "cdf"):
            domain = _distribution(given)
        elif isinstance(given, Iterable) and not isinstance(given, Mapping | set | frozenset):
            return _listed(name, list(given), is_tuple=isinstance(given, tuple))
        else:
            kinds = "bounds, a spelling, a list of choices or a frozen distribution"
            raise TypeError(f"factor {name} must be {kinds}, not {type(given).__name__}")
        return Factor(name, domain, domain.labels())


def _listed(name: Any, items: list[Any], *, is_tuple: bool) -> Factor:
    if not all(map(_is_number, items)):
        if is_tuple and any(map(_is_number, items)):
            raise Error(f"write {':'.join(map(str, items))!r} for a range, or a list for choices")
        return Factor(name, Domain.categories([str(item) for item in items]), items)
    if len(items) != 2:
        return Factor(name, Domain.numbers([float(item) for item in items]), None)
    low, high = items
    if not is_tuple:
        bounds, choices = f"({low}, {high})", f"'choice:{low}:{high}'"
        raise Error(f"a list of two numbers may be bounds or choices; write {bounds} or {choices}")
    return Factor(name, Domain.between(float(low), float(high), False), None)


def _distribution(frozen: Any) -> Domain:
    if callable(frozen):
        raise Error("the distribution must be frozen with its parameters, as norm(50, 5) is")
    quantile = frozen.ppf if hasattr(frozen, "ppf") else frozen.icdf
    median = np.asarray(quantile(0.5))
    if median.shape != () or not np.isfinite(median):
        raise Error("the distribution must have one valid number for each parameter")
    if hasattr(frozen, "pmf") and frozen.pmf(median) > 0:
        return _discrete(frozen, float(quantile(_TAIL)), float(quantile(1 - _TAIL)))
    return Domain.distribution(
        _spelled(frozen),
        lambda values: np.asarray(frozen.cdf(values), np.float64),
        lambda shares: np.asarray(quantile(shares), np.float64),
    )


def _discrete(frozen: Any, low: float, high: float) -> Domain:
    family = getattr(frozen, "dist", None)
    if getattr(family, "name", "") == "randint" and low < high:
        return Domain.spelled(f"{low}:{high}:int")
    if (listed := getattr(family, "xk", None)) is not None:
        values = listed + (frozen.support()[0] - listed[0])
    elif high - low < _MAX_VALUES:
        values = np.arange(low, high + 1)
    else:
        raise Error(f"a discrete distribution may have up to {_MAX_VALUES} likely values")
    pairs = zip(values.tolist(), frozen.pmf(values).tolist(), strict=True)
    return Domain.weighted([(value, weight) for value, weight in pairs if weight > 0])


def _spelled(frozen: Any) -> str:
    if not hasattr(frozen, "dist"):
        return str(frozen)
    arguments = [*map(str, frozen.args), *(f"{key}={value}" for key, value in frozen.kwds.items())]
    return f"{frozen.dist.name}({', '.join(arguments)})"


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
