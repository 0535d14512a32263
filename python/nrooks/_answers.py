"""The classes of what `nrooks.latin.estimate` returns."""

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
    """What a study says about one column of results, from its last finished stage.

    >>> table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    >>> y = nrooks.latin.estimate(table, factors={"a": (0, 1)})["y"]
    >>> round(y.mean, 9), y.quantiles[1]
    (4.0, 3.0)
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
    """What a study says about an event. `mean` is the fraction of the runs in which it happened.

    >>> table = {"a": [0.1, 0.3, 0.5, 0.7, 0.9], "y": [1, 2, 3, 4, 10]}
    >>> nrooks.latin.estimate(table, factors={"a": (0, 1)}, chance="y > 3")["y > 3"].events
    2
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

    # These are not fields, so that the tuple and the dict of the answers hold only data.
    _words = ""
    _caption = "The estimate at each stage, and the result against each factor"

    def __getitem__(self, name: str) -> Any:
        by_name: dict[str, Estimate] = {each.event: each for each in self.chances}
        return (by_name | {each.name: each for each in self.results})[name]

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
