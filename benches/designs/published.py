"""Our centred designs against the best that are published."""

import statistics
from collections.abc import Container

from designs.ours import Criterion, Scope, discrepancy, least_distance, ours
from report import table

# Both go by runs and then by factors.
# The squared least distance in strata, from spacefillingdesigns.nl (Tilburg University).
MAXIMIN = {
    10: {2: 10, 3: 27, 4: 50, 5: 82, 6: 93, 8: 133, 10: 174},
    20: {2: 18, 3: 66, 4: 137, 5: 210, 6: 285, 8: 434, 10: 645},
    25: {2: 26, 3: 91, 4: 181, 5: 286, 6: 408, 8: 637, 10: 875},
    30: {2: 29, 3: 109, 4: 234, 5: 403, 6: 545, 8: 897, 10: 1210},
    50: {2: 52, 3: 213, 4: 480, 5: 834, 6: 1218, 8: 2089, 10: 2991},
    75: {2: 80, 3: 353, 4: 867, 5: 1571, 6: 2365, 8: 4228, 10: 6015},
    100: {2: 109, 3: 554, 4: 1313, 5: 2401, 6: 3710, 8: 6692, 10: 10233},
    200: {2: 218, 3: 1371, 4: 3596},
}
# The squared centred L2 discrepancy, from the R package UniDOE.
DISCREPANCY = {
    10: {2: 0.002953, 3: 0.0073981, 5: 0.029917, 8: 0.13512},
    20: {2: 0.00076935, 3: 0.0020871, 5: 0.0096842, 8: 0.048525, 10: 0.11375},
    30: {2: 0.00035525, 3: 0.0010152, 5: 0.0051015, 8: 0.027142, 10: 0.065771},
    100: {2: 3.4973e-05, 3: 0.00011729, 5: 0.00078513, 8: 0.0053295, 10: 0.013839},
}

Ratios = dict[tuple[int, int], float]

# At effort 30 all the sizes would take an hour, so only the worst at the default effort are tried.
RETRIED = 6


def ratios(
    scope: Scope,
    criterion: Criterion,
    effort: float,
    only: Container[tuple[int, int]] | None = None,
) -> Ratios:
    """Our figure over the published one, for each size."""

    def figure(runs: int, factors: int) -> float:
        design = ours(runs, factors, 0, criterion, scope.effort * effort, centered=True)
        if criterion == "maximin":
            return round((least_distance(design) * runs) ** 2)
        return discrepancy(design)

    published = MAXIMIN if criterion == "maximin" else DISCREPANCY
    return {
        (runs, factors): figure(runs, factors) / best
        for runs, row in published.items()
        for factors, best in row.items()
        if only is None or (runs, factors) in only
    }


def row(title: str, each: Ratios, *, is_higher_better: bool) -> list[str]:
    sign = 1 if is_higher_better else -1
    ranked = sorted(each, key=lambda size: sign * each[size])
    # The published discrepancies have five digits.
    better = sum(sign * (ratio - 1) > 1e-4 for ratio in each.values())
    ends = [f"{each[size]:.1%} at {size[0]}×{size[1]}" for size in (ranked[0], ranked[-1])]
    return [title, str(len(each)), str(better), f"{statistics.mean(each.values()):.1%}", *ends]


def tables(scope: Scope) -> str:
    maximin = ratios(scope, "maximin", 1)
    worst = sorted(maximin, key=maximin.__getitem__)[:RETRIED]
    rows = [
        row("Discrepancy", ratios(scope, "discrepancy", 1), is_higher_better=False),
        row("Maximin", maximin, is_higher_better=True),
        row(
            "The worst of those, at effort 30",
            ratios(scope, "maximin", 30, worst),
            is_higher_better=True,
        ),
    ]
    return table(["Ours over the published", "Sizes", "Beaten", "Mean", "Worst", "Best"], rows)
