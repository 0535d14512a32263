"""Times nrooks and its peers side by side, and checks that their answers agree.

Contenders take turns, round after round, so that a noisy machine troubles them all alike.
`scripts/bench` builds what this runs.
"""

import argparse
import math
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

import nrooks
import numba_checked
import peers
import report

SHAPES = ["uniform", "row", "column", "corner", "cluster", "peaceful"]

Run = Callable[[], tuple[float, float | None]]
"""Does the work once, and gives its seconds and its answer, if it has one."""

IN_PYTHON = {
    report.OURS_PYTHON: nrooks.min_moves,
    "Numba, checks": numba_checked.one_thread,
    "Numba, two threads, checks": numba_checked.two_threads,
    "NumPy `sort`, checks": peers.numpy_sort_checked,
    "NumPy `bincount`, checks": peers.numpy_bincount_checked,
    "NumPy `sort`": peers.numpy_sort,
    "NumPy `bincount`": peers.numpy_bincount,
    "Numba": peers.numba_counting,
    "Numba, two threads": peers.numba_counting_parallel,
    "SciPy `wasserstein_distance`": peers.scipy_wasserstein,
}
IN_RUST = {
    report.OURS_RUST: "check-and-count",
    report.OURS_ONE_THREAD: "check-and-count-on-one-thread",
    report.OURS_COUNT: "count",
    report.OURS_SORTING: "count-by-sorting",
    report.FLOOR: "read-once",
}


@dataclass
class Bench:
    command: Path
    library: Path
    cpp: Path
    folder: Path
    rounds: int
    rooks_a_round: int

    def race(self, runs: dict[str, Run], items: int) -> dict[str, float]:
        """Each contender's median, in nanoseconds an item."""
        rounds = [{name: run() for name, run in runs.items()} for _ in range(self.rounds)]
        answers = {name: answer for name, (_, answer) in rounds[0].items() if answer is not None}
        reference = next(iter(answers.values()))
        for name, answer in answers.items():
            # Whole answers must be equal. SciPy and the repairs work in floating point.
            is_float = isinstance(answer, float) or name.startswith("SciPy")
            if not (
                math.isclose(answer, reference, rel_tol=1e-6) if is_float else answer == reference
            ):
                raise SystemExit(f"the answers differ: {answers}")
        return {
            name: statistics.median(each[name][0] for each in rounds) * 1e9 / items for name in runs
        }

    def boards(self, rooks: int, shape: str, only: list[str] | None = None) -> dict[str, float]:
        """Small boards are many and all different, so that no branch predictor learns one."""
        count = min(max(1, self.rooks_a_round // rooks), 20_000)
        path = self.folder / "boards"
        subprocess.run([self.library, "generate", path, str(rooks), str(count), shape], check=True)
        runs: dict[str, Run] = {report.CPP: partial(external, self.cpp, path, rooks)}
        for name, work in (IN_RUST | {report.PLAN: "plan", report.VERIFY: "verify"}).items():
            runs[name] = partial(external, self.library, work, path, rooks)
        if only is None:
            del runs[report.PLAN], runs[report.VERIFY]
        if only is None or any(name in IN_PYTHON for name in only):
            boards = list(np.fromfile(path, np.int32).reshape(count, rooks, 2))
            for name, solve in IN_PYTHON.items():
                runs[name] = partial(timed, partial(lambda solve: sum(map(solve, boards)), solve))
            if only is None:
                wide = [board.astype(np.int64) for board in boards]
                runs[report.OURS_INT64] = partial(timed, lambda: sum(map(nrooks.min_moves, wide)))
        return self.race({name: runs[name] for name in only or runs}, rooks * count)

    def csv(self, rooks: int, checked: str) -> tuple[dict[str, float], dict[str, float]]:
        """Polars hands its table to the peer `checked`. Also gives peak memory, in bytes a rook."""
        path = self.folder / "board.csv"
        with path.open("wb") as file:
            subprocess.run(
                [self.command, "generate", str(rooks), "--format", "csv"], stdout=file, check=True
            )
        runs: dict[str, Run] = {
            report.OURS_CSV: partial(
                timed, lambda: int(subprocess.check_output([self.command, "solve", path]))
            ),
            report.POLARS: partial(timed, lambda: peers.polars_csv(path, IN_PYTHON[checked])),
        }
        times = self.race(runs, rooks)
        plan = self.folder / "plan.txt"
        commands: dict[str, list[object]] = {
            "solve": [path],
            "plan": [path, "-o", plan],
            "verify": [path, plan],
        }
        return times, {
            name: peak_bytes(self.command, name, *rest) / rooks for name, rest in commands.items()
        }

    def repair(self, runs: int) -> dict[str, float]:
        sample = np.random.default_rng(0).random((runs, 10))

        def run(repair: Callable[[], np.typing.NDArray[np.float64]]) -> tuple[float, float]:
            started = time.perf_counter()
            repaired = repair()
            return time.perf_counter() - started, float(abs(repaired - sample).sum())

        def argsort() -> tuple[float, None]:
            started = time.perf_counter()
            np.argsort(sample, axis=0)
            return time.perf_counter() - started, None

        contenders: dict[str, Run] = {
            report.OURS_REPAIR: partial(run, lambda: nrooks.latin.repair(sample)),
            report.NUMPY_REPAIR: partial(run, lambda: peers.numpy_repair(sample)),
            report.ARGSORT: argsort,
        }
        return self.race(contenders, sample.size)


def timed(work: Callable[[], int]) -> tuple[float, int]:
    started = time.perf_counter()
    answer = work()
    return time.perf_counter() - started, answer


def external(*command: object) -> tuple[float, int | None]:
    """Runs a program that times itself, so that loading its input is not counted."""
    seconds, answer = subprocess.check_output(list(map(str, command)), text=True).split()
    return float(seconds), None if "read-once" in command else int(answer)


def peak_bytes(*command: object) -> int:
    """By GNU time, since a child of this process would start with this one's peak."""
    timed = ["/usr/bin/time", "-f", "%M", *map(str, command)]
    return 1024 * int(subprocess.run(timed, capture_output=True, check=True).stderr.split()[-1])


def require_checks(name: str, solve: Callable[[peers.Rooks], int]) -> None:
    """A contender that claims to check must refuse bad boards, small and large."""
    for rooks in 100, 5000:
        for last in [rooks, 0], [0, -1], [7, 7]:
            try:
                solve(np.array([*([line, line] for line in range(rooks - 1)), last], np.int32))
            except ValueError:
                continue
            raise SystemExit(f"{name} accepts {last} as the last of {rooks} rooks on a diagonal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for program in "command", "library", "cpp":
        parser.add_argument(program, type=Path)
    parser.add_argument("--tiny", action="store_true", help="only see that everything runs")
    parser.add_argument("--plots", type=Path, help="write the plot into this folder")
    options = parser.parse_args()
    small, medium, large = (20, 100, 1000) if options.tiny else (500, 10**5, 10**7)
    for name, solve in IN_PYTHON.items():
        solve(np.zeros((1, 2), np.int32))  # Numba compiles on its first call.
        if "checks" in name:
            require_checks(name, solve)

    with tempfile.TemporaryDirectory() as folder:
        effort = (1, 1000) if options.tiny else (7, 2 * 10**6)
        bench = Bench(options.command, options.library, options.cpp, Path(folder), *effort)
        sizes = [4, 20, small, medium // 10, medium, large // 10, large]
        uniform = {
            rooks: bench.boards(
                rooks, "uniform", None if rooks in (small, medium, large) else report.PLOTTED
            )
            for rooks in sorted(set(sizes))
        }
        uniform[10 * large] = bench.boards(
            10 * large, "uniform", [report.OURS_RUST, report.OURS_COUNT]
        )
        shapes = {
            shape: {
                rooks: bench.boards(rooks, shape, report.BY_SHAPE)
                for rooks in (small, medium, large)
            }
            for shape in SHAPES
        }
        moves = {
            rooks: bench.boards(rooks, "uniform", [report.PLAN, report.VERIFY])
            for rooks in (small, medium, large // 10)
        }
        results = report.Results(
            (small, medium, large),
            uniform,
            shapes,
            moves,
            *bench.csv(large, report.fastest(uniform[large], checks=True)),
            bench.repair(large // 10),
        )
    print(report.tables(results))
    if options.plots:
        report.plot(results, options.plots / "performance.svg")


if __name__ == "__main__":
    main()
