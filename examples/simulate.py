"""Stands in for a costly simulator, which finds the stress in a part.

It reads a table of runs from standard input, and prints it again with the stresses filled in.
"""

import csv
import math
import sys


def stress(speed: float, load: float, rate: float, heat: float) -> float:
    resonance = 90 / (1 + (speed - 13) ** 2)
    return 0.3 * speed * load + resonance + 4 * math.log(rate) + 0.5 * (heat - 15) + 50


runs = csv.DictReader(sys.stdin)
others = [name for name in runs.fieldnames or [] if name != "stress"]
results = csv.DictWriter(sys.stdout, [*others, "stress"], lineterminator="\n")
results.writeheader()
for run in runs:
    speed, load, rate = float(run["speed"]), float(run["load"]), float(run["rate"])
    # The heat is 15 unless the study varies it.
    heat = float(run.get("heat", 15))
    results.writerow(run | {"stress": f"{stress(speed, load, rate, heat):.3f}"})
