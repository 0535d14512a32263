"""The classes of what `nrooks.latin.estimate` returns."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from nrooks._results import Drawn


@dataclass(frozen=True)
class Estimate:
    """A mean or a probability, as the runs up to the end of one stage estimate it.

    `low` and `high` are the ends of a 95% confidence interval. They are None if no interval can be
    trusted. `stage` is None if the study has no stages.

    >>> table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    >>> [stage] = nrooks.latin.estimate(table, factors={"a": (0, 1)})["y"].stages
    >>> stage.runs, stage.low < stage.mean < stage.high
    (5, True)
    """

    stage: int | None
    runs: int
    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Mean(Estimate):
    """What a study says about one column of results, as of its last finished stage.

    >>> table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    >>> y = nrooks.latin.estimate(table, factors={"a": (0, 1)})["y"]
    >>> round(y.mean, 9), y.quantiles[1]
    (4.0, 3.0)

    Attributes:
        name: The name of the column.
        mean: The mean of the results.
        low, high: The ends of its 95% confidence interval, or None if no interval can be
            trusted.
        runs, stage: How many runs the estimate uses, and the stage at which they end.
        stages: The `Estimate` at each finished stage.
        sd, quantiles: The standard deviation of the results, and their 5%, 50% and 95% points.
        shares: The share of the variance that each factor causes alone, or None if that cannot
            be told.
        total_shares: The share that each factor causes alone or together with others.
        unexplained: The share that the fit behind those shares does not explain.
        remarks: Why anything is missing, and whatever else qualifies the answer.
    """

    name: str
    stages: list[Estimate]
    """The estimate at each finished stage."""
    sd: float | None
    quantiles: list[float]
    """The 5%, 50% and 95% points of the results."""
    shares: dict[str, float] | None
    """The share of the variance that each factor causes alone, unless that cannot be told."""
    total_shares: dict[str, float] | None
    """The share that each factor causes alone or together with others."""
    unexplained: float | None
    """The share that the fit behind those figures does not explain."""
    remarks: list[str]
    """Why the interval or the shares are missing, and anything else that qualifies the answer."""


@dataclass(frozen=True)
class Chance(Estimate):
    """What a study says about the probability of an event.

    >>> table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    >>> nrooks.latin.estimate(table, factors={"a": (0, 1)}, chance="y > 3")["y > 3"].events
    2

    Attributes:
        event: The condition, as you wrote it.
        events, runs: The event happened in `events` of `runs` runs.
        mean: That fraction, which estimates the probability.
        low, high: The ends of its 95% confidence interval, or None if no interval can be
            trusted.
        stage, stages: The last finished stage, and the `Estimate` at each finished stage.
        range: If runs failed, the fraction if none of them had the event, and if all of them
            had.
        remarks: Why anything is missing, and whatever else qualifies the answer.
    """

    event: str
    stages: list[Estimate]
    events: int
    range: list[float] | None
    """The fraction of all runs with the event, if no failed run had it and if all had."""
    remarks: list[str]


@dataclass(frozen=True)
class Answers(Drawn):
    """A study's estimates. Index it by a result's name or an event, and print it for a report.

    >>> table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    >>> print(nrooks.latin.estimate(table, factors={"a": (0, 1)}))  # doctest: +ELLIPSIS
    y: mean 4.0, 95% interval ...
    """

    results: list[Mean]
    chances: list[Chance]

    # This is not a field, so that the tuple and the dict of the answers hold only data.
    _caption = "The estimate at each stage, and the result against each factor"

    def __getitem__(self, name: str) -> Any:
        by_name: dict[str, Estimate] = {each.name: each for each in self.results}
        for chance in self.chances:
            by_name.setdefault(chance.event, chance)
        if name not in by_name:
            raise KeyError(
                f"there is no answer for {name!r}, only for {', '.join(map(repr, by_name))}; "
                "to ask about an event, give it to `estimate` as chance=EVENT"
            )
        return by_name[name]

    def __str__(self) -> str:
        return self._words


def from_json(text: str) -> Answers:
    """Builds the answers from what the command's `estimate --json` prints."""

    def with_stages(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"stages": [Estimate(**stage) for stage in fields["stages"]]}

    found = json.loads(text)
    return Answers(
        [Mean(**with_stages(each)) for each in found["results"]],
        [Chance(**with_stages(each)) for each in found["chances"]],
    )
