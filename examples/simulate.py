"""Stands in for a costly simulator. It takes a speed, a load and a rate, and prints a stress."""

import math
import sys

speed, load, rate = map(float, sys.argv[1:])
print(f"{0.3 * speed * load + 90 / (1 + (speed - 13) ** 2) + 4 * math.log(rate) + 50:.3f}")
