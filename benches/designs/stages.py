"""What planning for stages costs: each stage against a design of that size alone, and Sobol's."""

import numpy as np

from designs.ours import Sample, Scope, discrepancy, median, ours, timed
from designs.peers import sobol
from nrooks import latin
from report import figures, table

SIZES, FACTORS = [20, 30, 50, 100], 5
MOST_OVER_ALONE, LEAST_OVER_SOBOL = 1.35, 1.4

LISTS = {
    "20,33,47,100": [20, 33, 47, 100],
    "10..170+10": list(range(10, 171, 10)),
    "1000,1100,1500,2000": [1000, 1100, 1500, 2000],
    "1001,1103,1507,2003": [1001, 1103, 1507, 2003],
}


def quality(scope: Scope) -> str:
    def staged(seed: int) -> Sample:
        nothing = np.empty((0, FACTORS))
        made = latin.extend(nothing, SIZES, rng=seed, criterion="discrepancy", effort=scope.effort)
        return np.asarray(made.sample)

    seeds = scope.seeds(9)
    designs, rows = [staged(seed) for seed in seeds], []
    for size in SIZES:
        at_stage = median(discrepancy, [design[:size] for design in designs])
        lone = [ours(size, FACTORS, seed, "discrepancy", scope.effort) for seed in seeds]
        alone = median(discrepancy, lone)
        theirs = median(discrepancy, [sobol(size, FACTORS, seed) for seed in scope.seeds(201)])
        ratios = [
            f"{at_stage / alone:.2f}" + (", missed" if at_stage / alone > MOST_OVER_ALONE else ""),
            f"{theirs / at_stage:.2f}"
            + (", missed" if theirs / at_stage < LEAST_OVER_SOBOL else ""),
        ]
        rows.append([str(size), *map(figures, (at_stage, alone, theirs)), *ratios])
    columns = ["In stages", "Alone", "Sobol'", "In stages over alone", "Sobol' over in stages"]
    return table([f"Runs of {FACTORS} factors", *columns], rows)


def planning(scope: Scope) -> str:
    def planned(sizes: list[int], seed: int) -> Sample:
        return np.asarray(latin.extend(np.empty((0, 10)), sizes, rng=seed, criterion="none").sample)

    def seconds(sizes: list[int]) -> str:
        time, _ = timed(lambda seed: planned(sizes, seed), scope.seeds(5))
        return figures(time, 2)

    return table(["Planning 10 factors", *LISTS], [["Seconds", *map(seconds, LISTS.values())]])


def tables(scope: Scope) -> str:
    return f"{quality(scope)}\n\n{planning(scope)}"
