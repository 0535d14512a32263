"""Times the whole command on large designs, from a list of factors to a checked file."""

import statistics
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from designs.ours import Scope, discrepancy, least_distance
from report import figure, figures, table

KINDS = [
    "10:15",
    "1e-4:0.1:log",
    "1:6:int",
    "8:512:log:int",
    "60:100:step=0.5",
    "choice:Pd:Pt:Ni",
    "normal:50:5",
    "lognormal:7.71:1.0056",
    "beta:2:5",
    "gamma:2:1.5:0.5:9",
]


def measure(scope: Scope, arguments: list[str]) -> list[str]:
    """The median seconds and the peak megabytes, by GNU time."""
    timed = ["/usr/bin/time", "-f", "%e %M", str(scope.command), "latin", *arguments]
    runs = [subprocess.run(timed, capture_output=True, check=True) for _ in scope.seeds(3)]
    seconds, kilobytes = zip(*(map(float, run.stderr.split()[-2:]) for run in runs), strict=True)
    return [figure(statistics.median(seconds)), figure(max(kilobytes) * 1024 / 1e6)]


def mixed(scope: Scope, file: str) -> str:
    runs = 1000 if scope.is_tiny else 10**6
    factors = [f"--factor=f{index}={kind}" for index, kind in enumerate(KINDS)]
    new = ["new", f"--runs={runs}", "-o", file]
    works = {
        "new --criterion none": [*new, "--criterion=none"],
        "new": [*new, f"--effort={scope.effort}"],
        "check": ["check", file],
    }
    rows = [[f"`latin {name}`", *measure(scope, work + factors)] for name, work in works.items()]
    return table([f"{runs:,} runs of {len(KINDS)} mixed factors", "Seconds", "MB"], rows)


def searched(scope: Scope, file: str) -> str:
    runs, factors = (100, 3) if scope.is_tiny else (10_000, 20)
    new = ["new", f"--runs={runs}", f"--effort={scope.effort}", "-o", file]
    new += [f"--factor=f{index}=0:1" for index in range(factors)]
    rows = []
    for criterion in ("none", "wraparound", "discrepancy", "maximin"):
        cost = measure(scope, [*new, f"--criterion={criterion}"])
        design = np.loadtxt(file, delimiter=",", skiprows=1)[:, 1:]
        rows.append(
            [f"`{criterion}`", figures(discrepancy(design)), figures(least_distance(design)), *cost]
        )
    title = f"{runs:,} runs of {factors} factors"
    return table([title, "Discrepancy", "Least distance", "Seconds", "MB"], rows)


def tables(scope: Scope) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return "\n\n".join(
            part(scope, str(Path(folder) / f"{part.__name__}.csv")) for part in (searched, mixed)
        )
