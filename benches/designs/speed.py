"""Times designs with no search against SciPy and Polars, which take turns with us."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.stats import norm, qmc

from designs.ours import Sample, Scope
from nrooks import latin
from report import figures, table

NAMES = [f"f{index}" for index in range(10)]
LOW, HIGH = 10, 15

# Small designs are made over and over, until a round has about so many runs.
RUNS_A_ROUND = 200_000


def race(scope: Scope, repeats: int, *contenders: Callable[[], Any]) -> list[str]:
    """Our median milliseconds, the peer's, and their ratio."""

    def milliseconds(work: Callable[[], Any]) -> float:
        started = time.perf_counter()
        for _ in range(repeats):
            work()
        return (time.perf_counter() - started) * 1000 / repeats

    rounds = [list(map(milliseconds, contenders)) for _ in scope.seeds(7)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    return [figures(ours), figures(theirs), f"{theirs / ours:.2f}× the speed"]


def scipy_unit(runs: int) -> Sample:
    return np.asarray(qmc.LatinHypercube(len(NAMES), rng=0).random(runs))


def scipy_ranges(runs: int) -> Sample:
    return LOW + (HIGH - LOW) * scipy_unit(runs)


def scipy_normal(runs: int) -> Sample:
    return np.asarray(norm.ppf(scipy_unit(runs), 50, 5))


def polars_write(runs: int, path: Path) -> None:
    pl.from_numpy(scipy_ranges(runs), NAMES).with_row_index("run", 1).write_csv(path)


def polars_check(path: Path) -> None:
    frame = pl.read_csv(path)
    for name in NAMES:
        strata = np.floor((frame[name].to_numpy() - LOW) * (len(frame) / (HIGH - LOW)))
        if np.bincount(strata.astype(np.intp)).max() > 1:
            raise SystemExit(f"by floor, {name} of {path.name} is not Latin")


def in_python(scope: Scope, kind: str, runs: int) -> list[str]:
    given, peer, against = {
        "ranges": ((LOW, HIGH), scipy_ranges, "SciPy's `LatinHypercube`"),
        "normal": ("normal:50:5", scipy_normal, "That and `norm.ppf`"),
    }[kind]
    factors = dict.fromkeys(NAMES, given)
    times = race(
        scope,
        1 if scope.is_tiny else max(1, RUNS_A_ROUND // runs),
        lambda: latin.new(runs, factors=factors, criterion="none", rng=0),
        lambda: peer(runs),
    )
    return [f"`latin.new`, {runs:,} runs, {kind}", against, *times]


def in_files(scope: Scope, runs: int, folder: Path) -> list[list[str]]:
    ours, theirs = folder / "ours.csv", folder / "theirs.csv"
    factors = [f"--factor={name}={LOW}:{HIGH}" for name in NAMES]

    def command(*arguments: str | Path) -> None:
        subprocess.run([scope.command, "latin", *arguments], capture_output=True, check=True)

    def new() -> None:
        for old in folder.glob("ours.*"):
            old.unlink()
        command("new", f"--runs={runs}", "--criterion=none", *factors, "-o", ours)

    made = race(scope, 1, new, lambda: polars_write(runs, theirs))
    checked = race(scope, 1, lambda: command("check", ours), lambda: polars_check(ours))
    return [
        [f"`latin new`, {runs:,} runs to a CSV", "SciPy and Polars", *made],
        ["`latin check` of that CSV", "Polars, `floor` and `bincount`", *checked],
    ]


def default_search(scope: Scope) -> str:
    sizes = [(20, 5), (100, 10), (500, 10), (2000, 10), (10**4, 10), (10**4, 50), (10**6, 10)]
    sizes = sizes[: 1 if scope.is_tiny else None]

    def seconds(runs: int, width: int, seed: int) -> float:
        started = time.perf_counter()
        latin.new(runs, factors=dict.fromkeys(range(width), (0, 1)), rng=seed)
        return time.perf_counter() - started

    medians = [statistics.median(seconds(*size, seed) for seed in scope.seeds(3)) for size in sizes]
    header = ["The default search", *(f"{runs:,}×{width}" for runs, width in sizes)]
    return table(header, [["Seconds", *(figures(each, 2) for each in medians)]])


def tables(scope: Scope) -> str:
    sizes = [100] if scope.is_tiny else [100, 10**4, 10**6]
    rows = [in_python(scope, kind, runs) for kind in ("ranges", "normal") for runs in sizes]
    with tempfile.TemporaryDirectory() as folder:
        rows += in_files(scope, sizes[-1], Path(folder))
    header = [f"{len(NAMES)} factors, no search", "Against", "Ours, ms", "Theirs, ms", "Ratio"]
    return f"{table(header, rows)}\n\n{default_search(scope)}"
