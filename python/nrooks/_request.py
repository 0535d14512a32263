"""Converts the user's options for adding runs to a study into what the Rust extension takes."""

import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from nrooks import _convert, _native
from nrooks._waiting import interruptibly

Criterion: TypeAlias = (
    Literal["wraparound", "discrepancy", "maximin", "maxpro", "correlation", "none"] | None
)
Correlations: TypeAlias = Mapping[tuple[Any, Any], float]
_Result = TypeVar("_Result")

# A search of a small design at this effort takes no more than a few hundredths of a second.
_BRIEF_EFFORT = 0.02


@dataclass(frozen=True)
class Request:
    rng: int | np.random.Generator | None
    strict: bool
    centered: bool | None
    optimize: bool | None
    criterion: Criterion
    effort: float | None
    correlation: Correlations | None

    def _native_request(self) -> _native.Request:
        flags = (
            _convert.flag(self.strict, "strict"),
            None if self.optimize is None else _convert.flag(self.optimize, "optimize"),
            None if self.centered is None else _convert.flag(self.centered, "centered"),
        )
        if not isinstance(self.criterion, str | None):
            raise TypeError(f'criterion must be a name such as "maximin", not {self.criterion!r}')
        effort = None if self.effort is None else _convert.real(self.effort, "effort")
        return _native.Request(self._seed(), flags, self.criterion, effort, self._correlations())

    def run(self, work: Callable[[_native.Request], _Result], *, is_large: bool) -> _Result:
        """Calls `work` with these options, and cancels its search for new runs after Ctrl-C."""
        request = self._native_request()
        try:
            return interruptibly(lambda: work(request), is_long=is_large or self._may_take_long())
        finally:
            request.cancel()

    def _may_take_long(self) -> bool:
        searches = self.optimize is not False or self.criterion is not None
        is_long = searches if self.effort is None else self.effort > _BRIEF_EFFORT
        is_long = is_long and self.criterion != "none"
        return bool(is_long or self.strict or self.correlation)

    def _seed(self) -> int:
        """Returns the random seed for the `rng` argument.

        An integer of up to 64 bits is used as it is, so it means what the command's `--seed` does.
        """
        if isinstance(self.rng, numbers.Integral) and int(self.rng) < 2**64:
            return _convert.whole(self.rng, "rng", 0, 2**64 - 1)
        return int(np.random.default_rng(self.rng).integers(2**64, dtype=np.uint64))

    def _correlations(self) -> list[tuple[list[str], float]]:
        asked = {} if self.correlation is None else self.correlation
        if not isinstance(asked, Mapping) or not all(map(_is_pair, asked)):
            raise TypeError('correlation must be a dict such as {("speed", "load"): 0.8}')
        return [
            (list(map(str, pair)), _convert.real(value, "a correlation"))
            for pair, value in asked.items()
        ]


def _is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2
