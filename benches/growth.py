"""How often `nrooks stress` tells a sorting solution and a quadratic one for what they are."""

import argparse
import re
import subprocess
from pathlib import Path

SOLUTIONS = Path(__file__).parents[1] / "tests/fixtures/solutions"
KINDS = {"right": "about linear", "quadratic": "about n²"}


def growth(command: str, solution: Path, seed: int) -> str | None:
    arguments = [command, "stress", str(solution), f"--seed={seed}"]
    report = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    found = re.search(r"^growth: +([^,]+)", report, re.MULTILINE)
    return found[1] if found else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--tiny", action="store_true", help="one run, in Python alone")
    options, _ = parser.parse_known_args()
    runs, pattern = (1, "right.py") if options.tiny else (20, "right.*")

    print("| Language | Solution | Right | Absent | Wrong |\n|---|---|---|---|---|")
    for suffix in sorted(path.suffix for path in SOLUTIONS.glob(pattern)):
        for stem, truth in KINDS.items():
            said = [growth(options.command, SOLUTIONS / (stem + suffix), at) for at in range(runs)]
            right, absent = said.count(truth), said.count(None)
            print(
                f"| {suffix} | {stem} | {right} | {absent} | {runs - right - absent} |", flush=True
            )


if __name__ == "__main__":
    main()
