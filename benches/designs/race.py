"""How soon our search reaches the quality at which each peer ends."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from designs.ours import Criterion, Scope, discrepancy, least_distance, median, ours, timed
from designs.peers import PEERS
from report import figures, start_plot, table

Size = tuple[int, int]

SIZES = [(20, 5), (50, 5), (100, 10), (500, 20)]
MEASURES = {"discrepancy": discrepancy, "maximin": least_distance}
TARGET = 10

# Our efforts are the powers of two between these.
LEAST_EFFORT, MOST_EFFORT = 2**-18, 8


@dataclass(frozen=True)
class Result:
    seconds: float
    quality: float
    criterion: Criterion

    def reaches(self, other: "Result") -> bool:
        lead = self.quality - other.quality
        return lead >= 0 if self.criterion == "maximin" else lead <= 0


@dataclass(frozen=True)
class Race:
    size: Size
    criterion: Criterion
    peers: dict[str, tuple[Result, Result]]
    """At its default effort, and at a high one."""
    ladder: list[Result]
    """Ours, by rising effort."""


def race(scope: Scope, size: Size, criterion: Criterion) -> Race:
    seeds = scope.seeds(5 if size[0] <= 100 else 3)

    def result(make: Callable[[int], Any]) -> Result:
        seconds, designs = timed(make, seeds)
        return Result(seconds, median(MEASURES[criterion], designs), criterion)

    peers = {
        peer.name: (result(partial(peer.default, *size)), result(partial(peer.high, *size)))
        for peer in PEERS
        if peer.criterion == criterion
    }
    theirs = [each for both in peers.values() for each in both]
    ladder, effort = list[Result](), LEAST_EFFORT
    while effort <= scope.effort or (
        effort <= MOST_EFFORT and not all(map(ladder[-1].reaches, theirs))
    ):
        ladder.append(result(partial(ours, *size, criterion=criterion, effort=effort)))
        effort *= 2
    return Race(size, criterion, peers, ladder)


def cells(theirs: Result, ladder: list[Result]) -> Iterator[str]:
    yield f"{figures(theirs.quality)} in {figures(theirs.seconds, 2)} s"
    first = next((effort for effort in ladder if effort.reaches(theirs)), None)
    if first is None:
        yield "not reached"
    else:
        lead = theirs.seconds / first.seconds
        yield f"{figures(lead, 2)}×" + (", missed" if lead < TARGET else "")


def tables(scope: Scope) -> str:
    sizes = [(8, 2)] if scope.is_tiny else SIZES
    criteria: list[Criterion] = ["discrepancy", "maximin"]
    races = [race(scope, size, criterion) for criterion in criteria for size in sizes]
    if scope.plots:
        plot(races, scope.plots / "search.svg")

    def rows(each: Race) -> Iterator[list[str]]:
        size = "×".join(map(str, each.size))
        for name, both in each.peers.items():
            yield [size, name, *(cell for theirs in both for cell in cells(theirs, each.ladder))]

    columns = ["Peer", "Its default", "We are sooner by", "Its high effort", "We are sooner by"]
    return "\n\n".join(
        table(
            [title, *columns],
            (row for each in races if each.criterion == criterion for row in rows(each)),
        )
        for criterion, title in zip(criteria, ["Discrepancy", "Least distance"], strict=True)
    )


def plot(races: list[Race], path: Path) -> None:
    picture, panels = start_plot(2, len(races) // 2, figsize=(10.4, 5.4), squeeze=False)
    colors = ["#d55e00", "#5d6672", "#cc79a7", "#009e73", "#e69f00"]
    styles = {
        peer.name: {"color": color, "marker": marker}
        for peer, color, marker in zip(PEERS, colors, "vs^Do", strict=True)
    }
    lines = {}
    for axes, each in zip(panels.flat, races, strict=True):
        for name, results in [("nrooks", each.ladder), *each.peers.items()]:
            (lines[name.replace("`", "")],) = axes.semilogx(
                [result.seconds for result in results],
                [result.quality for result in results],
                **({"linestyle": ":"} | styles[name] if name in styles else {"color": "#0a66a8"}),
            )
        axes.set_title("{} runs, {} factors".format(*each.size), fontsize="medium")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.set_xticks([0.001, 0.1, 10])
        axes.grid(color="#e6e2d8")
    panels[0, 0].set_ylabel("discrepancy (lower is better)")
    panels[1, 0].set_ylabel("least distance (higher is better)")
    picture.supxlabel("seconds", fontsize="medium")
    picture.legend(lines.values(), lines, loc="outside upper center", ncols=6, frameon=False)
    picture.savefig(path, metadata={"Date": None, "Creator": None})
