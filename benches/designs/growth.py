"""Adds 50 runs to 50 in 5 factors, which are the same for every contender."""

import io
import subprocess
from collections.abc import Callable

import numpy as np
from smt.sampling_methods import LHS

from designs.ours import Criterion, Sample, Scope, discrepancy, least_distance, median, timed
from designs.peers import smt_default, unit_bounds
from nrooks import latin
from report import figures, table

# It prints its own time first, so that R's start is not counted.
AUGMENT = """
old <- as.matrix(read.table(file("stdin")))
set.seed(as.integer(commandArgs(TRUE)))
library(lhs)
cat(system.time(grown <- optAugmentLHS(old, nrow(old)))[["elapsed"]], "\\n")
write.table(grown, row.names = FALSE, col.names = FALSE)
"""


def by_smt(old: Sample, seed: int) -> Sample:
    sampler = LHS(xlimits=unit_bounds(old.shape[1]), criterion="ese", seed=seed)
    return np.asarray(sampler.expand_lhs(old, len(old), method="ese", seed=seed))


def by_r(old: Sample, seed: int) -> tuple[float, Sample]:
    text = "".join(" ".join(map(repr, row)) + "\n" for row in old.tolist())
    command = ["Rscript", "-e", AUGMENT.strip().replace("\n", ";"), str(seed)]
    said = subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout
    seconds, grown = said.split("\n", 1)
    return float(seconds), np.loadtxt(io.StringIO(grown))


def tables(scope: Scope) -> str:
    (runs, factors), seeds = (6, 2) if scope.is_tiny else (50, 5), scope.seeds(5)
    olds = [np.asarray(smt_default(runs, factors, seed)) for seed in seeds]

    def by_us(criterion: Criterion) -> Callable[[int], Sample]:
        return lambda seed: np.asarray(
            latin.extend(
                olds[seed], 2 * runs, rng=seed, criterion=criterion, effort=scope.effort
            ).sample
        )

    of_r = [by_r(olds[seed], seed) for seed in seeds]
    results = {
        "**nrooks**, discrepancy": timed(by_us("discrepancy"), seeds),
        "**nrooks**, maximin": timed(by_us("maximin"), seeds),
        "**nrooks**, MaxPro": timed(by_us("maxpro"), seeds),
        "SMT `expand_lhs`, `ese`": timed(lambda seed: by_smt(olds[seed], seed), seeds),
        "R `optAugmentLHS`": (float(np.median([s for s, _ in of_r])), [each for _, each in of_r]),
    }
    rows = [
        [
            name,
            *(figures(median(measure, designs)) for measure in (discrepancy, least_distance)),
            figures(seconds, 2),
        ]
        for name, (seconds, designs) in results.items()
    ]
    title = f"{runs} → {2 * runs} runs, {factors} factors"
    return table([title, "Discrepancy", "Least distance", "Seconds"], rows)
