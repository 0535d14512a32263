"""Times the command on a large design of mixed factors, from a list of them to a checked file."""

import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

import report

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


def measure(command: list[str], rounds: int) -> list[str]:
    """The median seconds and the peak megabytes, by GNU time."""
    timed = ["/usr/bin/time", "-f", "%e %M", *command]
    runs = [subprocess.run(timed, capture_output=True, check=True) for _ in range(rounds)]
    seconds, kilobytes = zip(*(map(float, run.stderr.split()[-2:]) for run in runs), strict=True)
    return [report.figure(statistics.median(seconds)), report.figure(max(kilobytes) * 1024 / 1e6)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--tiny", action="store_true", help="only see that everything runs")
    options, _ = parser.parse_known_args()
    runs, rounds = (1000, 1) if options.tiny else (10**6, 3)
    factors = [f"--factor=f{index}={kind}" for index, kind in enumerate(KINDS)]
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder) / "design.csv")
        works = {"new": [f"--runs={runs}", "-o", file], "check": [file]}
        rows = [
            [f"`latin {name}`", *measure([options.command, "latin", name, *rest, *factors], rounds)]
            for name, rest in works.items()
        ]
    print(report.table([f"{runs:,} runs of {len(KINDS)} mixed factors", "Seconds", "MB"], rows))


if __name__ == "__main__":
    main()
