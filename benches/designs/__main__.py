"""Compares our designs with those of other programs, and prints tables of docs/performance.md."""

import argparse
from pathlib import Path

from designs import (
    borehole,
    estimates,
    growth,
    intervals,
    large,
    pools,
    published,
    race,
    regions,
    speed,
    stages,
)
from designs.ours import Scope

PARTS = {
    "speed": speed.tables,
    "estimates": estimates.tables,
    "intervals": intervals.tables,
    "race": race.tables,
    "growth": growth.tables,
    "stages": stages.tables,
    "regions": regions.tables,
    "large": large.tables,
    "pools": pools.tables,
    "borehole": borehole.tables,
    "published": published.tables,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("command", type=Path)
parser.add_argument("--tiny", action="store_true", help="only see that everything runs")
parser.add_argument("--plots", type=Path, help="write the plots into this folder")
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
options = parser.parse_args()
for part in options.only:
    print(PARTS[part](Scope(options.command, options.tiny, options.plots)), end="\n\n", flush=True)
