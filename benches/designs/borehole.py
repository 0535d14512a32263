"""What a design is worth to a user: how well 80 runs predict the flow through a borehole."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.stats import qmc
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel

from designs.ours import CRITERIA, Sample, Scope, ours
from designs.peers import scipy_default, scipy_plain, sobol
from nrooks import latin
from report import figures, table

LOWS = [0.05, 100, 63070, 990, 63.1, 700, 1120, 9855]
HIGHS = [0.15, 50000, 115600, 1110, 116, 820, 1680, 12045]


def flow(sample: Sample) -> Sample:
    """In m³ a year, by Harper and Gupta (1983). `examples/borehole.py` names the inputs."""
    rw, r, tu, hu, tl, hl, length, kw = qmc.scale(sample, LOWS, HIGHS).T
    resistance = np.log(r / rw) * (1 + tu / tl) + 2 * length * tu / (rw**2 * kw)
    return np.asarray(2 * np.pi * tu * (hu - hl) / resistance)


def model_error(design: Sample, tests: Sample) -> float:
    """The root mean square error of a Gaussian process with a length scale for each factor."""
    kernel = ConstantKernel(10, (1e-2, 1e6)) * RBF(np.full(len(LOWS), 3.0), (0.1, 1e4))
    model = GaussianProcessRegressor(kernel, alpha=1e-8, normalize_y=True)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(design, flow(design))
    return float(np.sqrt(np.mean((model.predict(tests) - flow(tests)) ** 2)))


def quartiles(values: list[float]) -> str:
    low, middle, high = (figures(each, 2) for each in np.quantile(values, [0.25, 0.5, 0.75]))
    return f"{middle} ({low} to {high})"


def tables(scope: Scope) -> str:
    runs, seeds = 12 if scope.is_tiny else 80, scope.seeds(20)
    tests = sobol(2**13, len(LOWS), 1000)
    makers: dict[str, Callable[[int, int, int], Sample]] = {
        "Random Latin": scipy_plain,
        "SciPy `random-cd`": scipy_default,
        "Scrambled Sobol'": sobol,
        **{
            f"**nrooks**, {criterion}": partial(ours, criterion=criterion, effort=scope.effort)
            for criterion in CRITERIA
        },
    }
    rows = []
    for name, make in makers.items():
        designs = [make(runs, len(LOWS), seed) for seed in seeds]
        reports = [latin.check(design) for design in designs]
        measures = [
            figures(float(np.median([getattr(report, measure) for report in reports])))
            for measure in ("discrepancy", "least_distance", "maxpro", "largest_correlation")
        ]
        of_model = [model_error(design, tests) for design in designs]
        rows.append([name, *measures, quartiles(of_model)])
    measured = ["Discrepancy", "Least distance", "MaxPro", "Largest correlation"]
    title = f"{runs} runs, {len(LOWS)} factors"
    return table([title, *measured, "Error of the model"], rows)
