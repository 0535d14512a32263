"""What a design is worth to a user: how well 80 runs predict the flow through a borehole."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel

from designs.functions import borehole
from designs.ours import CRITERIA, Sample, Scope, ours
from designs.peers import scipy_default, scipy_plain, sobol
from nrooks import latin
from report import figures, table

# The function takes its inputs in order of influence. A design's columns have the usual order of
# the literature, so that no design gains from knowing which inputs matter.
BY_INFLUENCE = [0, 3, 5, 6, 7, 1, 2, 4]
INPUTS = len(BY_INFLUENCE)


def flow(sample: Sample) -> Sample:
    return borehole(sample[:, BY_INFLUENCE])


def model_error(design: Sample, tests: Sample) -> float:
    """The root mean square error of a Gaussian process with a length scale for each factor."""
    kernel = ConstantKernel(10, (1e-2, 1e6)) * RBF(np.full(INPUTS, 3.0), (0.1, 1e4))
    model = GaussianProcessRegressor(kernel, alpha=1e-8, normalize_y=True)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(design, flow(design))
    return float(np.sqrt(np.mean((model.predict(tests) - flow(tests)) ** 2)))


def quartiles(values: list[float]) -> str:
    low, middle, high = (figures(each, 2) for each in np.quantile(values, [0.25, 0.5, 0.75]))
    return f"{middle} ({low} to {high})"


def tables(scope: Scope) -> str:
    runs, seeds = 12 if scope.is_tiny else 80, scope.seeds(20)
    tests = sobol(2**13, INPUTS, 1000)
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
        designs = [make(runs, INPUTS, seed) for seed in seeds]
        reports = [latin.check(design) for design in designs]
        measures = [
            figures(float(np.median([getattr(report, measure) for report in reports])))
            for measure in ("discrepancy", "least_distance", "maxpro", "largest_correlation")
        ]
        of_model = [model_error(design, tests) for design in designs]
        rows.append([name, *measures, quartiles(of_model)])
    measured = ["Discrepancy", "Least distance", "MaxPro", "Largest correlation"]
    title = f"{runs} runs, {INPUTS} factors"
    return table([title, *measured, "Error of the model"], rows)
