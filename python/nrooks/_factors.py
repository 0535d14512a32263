"""Reads a study's factors (its input variables) from a file, a dict or an earlier result."""

import contextlib
import numbers
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nrooks._native import Domain, Error, Record, read_factors
from nrooks._scipy import spellings
from nrooks._sources import Ancestry, Memory, Remembering

Factors: TypeAlias = str | PathLike[str] | Mapping[Any, Any] | Remembering

# A discrete distribution's tails are cut at this probability, which is smaller than any design's
# stratum.
_TAIL = 1e-12
_MAX_VALUES = 10**6
_TOO_MANY_VALUES = f"a discrete distribution may have up to {_MAX_VALUES} likely values"


@dataclass(frozen=True)
class Factor:
    name: Any
    domain: Domain | None = None
    """The values that the factor can take, or None if the user gave no bounds."""
    choices: list[Any] | None = None
    """A factor's categories as the user gave them. A design holds indices into this list."""
    calls_python: bool = False
    """Whether the Rust extension calls back into a Python distribution for this factor.

    Ctrl-C must not raise `KeyboardInterrupt` inside such a call, so the work runs on another
    thread.
    """
    distribution: Any = None
    """The frozen distribution that the user gave for this factor, if they gave one."""

    def decode(self, values: NDArray[np.float64]) -> NDArray[Any]:
        if self.domain and (texts := self.domain.exact_texts()):
            return np.array(texts, object)[np.searchsorted(list(map(float, texts)), values)]
        if self.choices is None:
            return values.astype(np.int64) if self.domain and self.domain.is_whole() else values
        kinds = {type(choice) for choice in self.choices}
        choices = np.fromiter(self.choices, bool if kinds == {bool} else object)
        return choices[values.astype(np.intp)]


@dataclass(frozen=True)
class Listed:
    factors: list[Factor] = field(default_factory=list)
    record: Record | None = None
    """The record (a study's saved settings) that the factors were taken from, if any.

    Its other settings apply only if the record belongs to the table that is read.
    """
    notes: list[tuple[str, bool]] = field(default_factory=list)
    ancestry: Ancestry = field(default_factory=Ancestry)
    """The earlier states of the study whose saved settings the factors were taken from."""

    def named(self) -> list[tuple[str, Domain | None]]:
        return [(str(factor.name), factor.domain) for factor in self.factors]


def read(factors: Factors, sheet: str | None) -> Listed:
    if isinstance(factors, Remembering):
        # The result's table may also be this call's sample, so bring into the table what the user
        # entered in the result's new rows.
        factors._table()
        memory = factors._memory
        listed, record = memory.records[0].listed(Listed(restored(memory)).named())
        known = [remembered(*each, memory) for each in listed]
        return Listed(known, record, ancestry=memory.ancestry)
    if isinstance(factors, str | PathLike):
        (listed, record), notes = read_factors(factors, Path(factors).read_bytes(), sheet)
        known = [with_choices(*each, {}) for each in listed]
        return Listed(known, record, notes, Ancestry.of_file(Path(factors).with_suffix("")))
    if not isinstance(factors, Mapping):
        raise TypeError(f"factors must be a dict or a file's path, not {type(factors).__name__}")
    if not factors:
        raise Error("there are no factors")
    return Listed([_factor(name, given) for name, given in factors.items()])


def restored(memory: Memory) -> list[Factor]:
    """Rebuilds the factors whose distributions a record lost when it was pickled or copied."""
    return [_factor(name, memory.distributions[name]) for name in memory.detached]


def remembered(name: str, domain: Domain | None, memory: Memory) -> Factor:
    """Builds a `Factor` of an earlier result, with the objects that the user then gave for it."""
    factor = with_choices(name, domain, memory.choices)
    return replace(factor, distribution=memory.distributions.get(name))


def with_choices(name: str, domain: Domain | None, choices: Mapping[str, list[Any]]) -> Factor:
    """Builds a `Factor`, with the user's own objects as its categories if it has any.

    `domain` knows the categories only as strings, such as "True", while `choices[name]` has the
    original objects, such as True. The strings are used if the objects are missing or do not match.
    """
    labels = domain.labels() if domain else None
    given = choices.get(name, [])
    return Factor(name, domain, given if list(map(str, given)) == labels else labels)


@contextlib.contextmanager
def naming(name: object) -> Iterator[None]:
    """Prefixes the factor's name to any `nrooks.Error` that the `with` block raises."""
    try:
        yield
    except Error as error:
        raise Error(f"factor {name}: {error}") from None


def _factor(name: Any, given: Any) -> Factor:
    with naming(name):
        if isinstance(given, str):
            domain = Domain.spelled(given)
        elif _is_number(given):
            return _listed(name, [given], is_tuple=False)
        elif hasattr(given, "cdf"):
            domain = _distribution(given)
            return Factor(name, domain, calls_python=not domain.is_discrete(), distribution=given)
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
    if not is_tuple and any(
        isinstance(item, numbers.Integral) and abs(int(item)) > 2**53 for item in items
    ):
        return Factor(name, Domain.categories([str(item) for item in items]), items)
    if len(items) != 2:
        return Factor(name, Domain.numbers([float(item) for item in items]))
    low, high = items
    if not is_tuple:
        bounds = f"({low}, {high})"
        choices = f"'choice:{low}:{high}'"
        raise Error(f"a list of two numbers may be bounds or choices; write {bounds} or {choices}")
    return Factor(name, Domain.between(float(low), float(high), False))


def _distribution(frozen: Any) -> Domain:
    if callable(frozen):
        # SciPy's families need parameters. A distribution that was made from data has none, so it
        # can be frozen here.
        if getattr(frozen, "numargs", 1) or type(frozen).__name__.endswith("_gen"):
            raise Error("the distribution must be frozen with its parameters, as norm(50, 5) is")
        frozen = frozen()
    quantile = frozen.ppf if hasattr(frozen, "ppf") else frozen.icdf
    kinds = {kind.__name__ for kind in type(getattr(frozen, "dist", frozen)).__mro__}
    is_discrete = bool(kinds & {"rv_discrete", "DiscreteDistribution"})
    if is_discrete:
        _check_tail_is_short(frozen)
    median = np.asarray(quantile(0.5))
    if median.shape != () or not np.isfinite(median):
        raise Error("the distribution must have one valid number for each parameter")
    if is_discrete:
        return _discrete(frozen, float(quantile(_TAIL)), float(quantile(1 - _TAIL)))
    return Domain.distribution(
        spellings(frozen),
        lambda values: np.asarray(frozen.cdf(values), np.float64),
        lambda shares: np.asarray(quantile(shares), np.float64),
    )


def _check_tail_is_short(frozen: Any) -> None:
    """Refuses a discrete distribution that has too many likely values.

    SciPy may find a quantile by listing every value below it, which can fill memory.
    """
    family = getattr(frozen, "dist", None)
    if getattr(family, "name", "") == "randint" or hasattr(family, "xk"):
        return
    first = np.asarray(frozen.support()[0], np.float64)
    if first.shape == () and np.isfinite(first):
        below = frozen.cdf(first)
        above = 1 - frozen.cdf(first + _MAX_VALUES)
        if below > _TAIL and above > _TAIL:
            raise Error(_TOO_MANY_VALUES)


def _discrete(frozen: Any, low: float, high: float) -> Domain:
    family: Any = getattr(frozen, "dist", None)
    if getattr(family, "name", "") == "randint" and low < high:
        return Domain.spelled(f"{low}:{high}:step=1")
    if hasattr(family, "xk"):
        values = family.xk + (frozen.support()[0] - family.xk[0])
        weights = family.pk
    elif high - low < _MAX_VALUES:
        values = low + np.arange(round(high - low) + 1)
        # If the distribution is shifted by a fraction, `pmf` may not recognise its values, so the
        # weights come from `cdf`.
        weights = np.diff(frozen.cdf(values + 1e-6), prepend=0) if low % 1 else frozen.pmf(values)
    else:
        raise Error(_TOO_MANY_VALUES)
    pairs = zip(values.tolist(), weights.tolist(), strict=True)
    return Domain.weighted([(value, weight) for value, weight in pairs if weight > 0])


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
