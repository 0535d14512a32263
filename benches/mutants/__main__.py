"""Prints how many wrong mutants of right solutions `nrooks stress` rejects at each of ten seeds."""

import argparse
import ast
import re
import subprocess
import sys
import tempfile
from collections import Counter
from typing import Literal

from mutants import search, solutions
from mutants.mutation import as_solution, mutants

SEEDS = range(10)

Fate = Literal["right", "rejected", "missed"]


def stress(command: str, source: str, *options: str) -> subprocess.CompletedProcess[str]:
    # A right solution needs milliseconds, so a short limit only saves waiting for hangs.
    arguments = [command, "stress", "-", "--timeout=1", *options]
    # A large failing board is saved to the current folder.
    with tempfile.TemporaryDirectory() as folder:
        ran = subprocess.run(arguments, input=source, capture_output=True, text=True, cwd=folder)
    if ran.returncode not in (0, 1):
        sys.exit(f"no verdict on\n{source}\n{ran.stderr}")
    return ran


def is_right(source: str) -> bool:
    arguments = [sys.executable, search.__file__]
    ran = subprocess.run(arguments, input=source, capture_output=True, text=True, timeout=600)
    return ran.returncode == 0


def fate(command: str, source: str) -> Fate:
    first = stress(command, source, f"--seed={SEEDS[0]}")
    if first.returncode == 0:
        return "right" if is_right(source) else "missed"
    # The boards before the 200 seeded ones are the same at every seed.
    place = re.match(r"failed on board (\d+) of (\d+)", first.stdout)
    if place and int(place[1]) <= int(place[2]) - 200:
        return "rejected"
    others = (stress(command, source, f"--seed={seed}") for seed in SEEDS[1:])
    return "rejected" if all(ran.returncode == 1 for ran in others) else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--tiny", action="store_true", help="the mutants of one solution")
    options, _ = parser.parse_known_args()

    print("| Solution | Mutants | Still right | Rejected at every seed | Missed |")
    print("|---|---|---|---|---|")
    total = Counter[Fate]()
    for function in solutions.ALL[: 1 if options.tiny else None]:
        tree = as_solution(function)
        if stress(options.command, ast.unparse(tree)).returncode != 0:
            sys.exit(f"{function.__name__} is right, but was rejected")
        fates = {source: fate(options.command, source) for source in mutants(tree)}
        for source in (source for source in fates if fates[source] == "missed"):
            print(f"missed:\n{source}", file=sys.stderr)
        counts = Counter(fates.values())
        total += counts
        cells = [
            function.__name__,
            len(fates),
            counts["right"],
            counts["rejected"],
            counts["missed"],
        ]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)

    wrong = total["rejected"] + total["missed"]
    print(f"\n{total['rejected']} of {wrong} wrong mutants were rejected at every seed.")
    sys.exit(1 if total["missed"] else 0)


if __name__ == "__main__":
    main()
