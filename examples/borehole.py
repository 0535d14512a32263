"""The flow of water through a borehole: run 20 points, and then 20 more."""

import numpy as np
import pandas as pd
from scipy import stats

from nrooks import latin

FACTORS = {
    "rw": stats.norm(0.10, 0.0161812),  # the borehole's radius, m
    "r": "lognormal:7.71:1.0056",  # the radius of influence, m
    "Tu": (63070, 115600),  # the upper aquifer's transmissivity, m²/yr
    "Hu": (990, 1110),  # its head, m
    "Tl": (63.1, 116),  # the same two for the lower aquifer
    "Hl": (700, 820),
    "L": (1120, 1680),  # the borehole's length, m
    "Kw": (9855, 12045),  # its conductivity, m/yr
}


def flow(x: pd.DataFrame) -> pd.Series:
    """In m³ a year."""
    spread = np.log(x.r / x.rw)
    resistance = spread * (1 + x.Tu / x.Tl) + 2 * x.L * x.Tu / (x.rw**2 * x.Kw)
    return 2 * np.pi * x.Tu * (x.Hu - x.Hl) / resistance


study = pd.DataFrame(latin.new(20, factors=FACTORS, rng=1))
study["flow"] = flow(study)

grown = latin.extend(study, 40, factors=FACTORS, rng=1)
study = grown.sample
study.loc[grown.new.index, "flow"] = flow(grown.new)

print(latin.check(study, factors=FACTORS).explain().splitlines()[0])
print(latin.estimate(study, factors=FACTORS))
