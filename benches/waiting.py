"""How long `nrooks stress` takes to pass a right function and a right program, in each language."""

import argparse
import subprocess
import time
from pathlib import Path

SOLUTIONS = Path(__file__).parents[1] / "tests/fixtures/solutions"

# With these options there is only one board, so nearly all the time goes into building.
ONE_BOARD = ["--max-rooks=1", "--cases=0"]


def seconds(command: str, solution: Path, options: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run([command, "stress", solution, *options], capture_output=True, check=True)
        times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--tiny", action="store_true", help="one run, in Python alone")
    options, _ = parser.parse_known_args()
    runs, pattern = (1, "right.py") if options.tiny else (3, "right.*")

    print("| Language | Function: building | Testing | Program: building | Testing |")
    print("|---|---|---|---|---|")
    for function in sorted(SOLUTIONS.glob(pattern)):
        cells = [function.suffix]
        for solution in (function, SOLUTIONS / "programs" / f"program{function.suffix}"):
            building = seconds(options.command, solution, [*ONE_BOARD, "--input=judge"], runs)
            whole = seconds(options.command, solution, [], runs)
            cells += [f"{building:.1f}", f"{whole - building:.1f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
