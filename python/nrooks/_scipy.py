"""Writes SciPy's distributions in the `nrooks` command's syntax, so that they can be saved."""

import math
from typing import Any


def spellings(frozen: Any) -> list[str]:
    """Writes a distribution in the `nrooks` command's syntax, and then in SciPy's.

    An example is `["normal:50:5", "norm(50, 5)"]`. If the command has no syntax for the
    distribution, both are SciPy's.
    """
    if not hasattr(frozen, "dist"):
        return [str(frozen)] * 2
    family = frozen.dist
    arguments = [*map(str, frozen.args), *(f"{key}={value}" for key, value in frozen.kwds.items())]
    in_scipy = f"{family.name or type(family).__name__}({', '.join(arguments)})"
    if not type(family).__module__.startswith("scipy.stats._continuous_distns"):
        return [in_scipy] * 2
    names = [*(family.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = {"loc": 0, "scale": 1} | dict(zip(names, frozen.args, strict=False)) | frozen.kwds
    words = _words(family.name, [float(given[name]) for name in names])
    return [":".join(str(word).removesuffix(".0") for word in words) or in_scipy, in_scipy]


def _words(family: str, parameters: list[float]) -> list[str | float]:
    words: list[str | float] = []
    match family, *parameters:
        case "uniform", float(loc), float(scale):
            words = [loc, loc + scale]
        case "loguniform" | "reciprocal", float(low), float(high), 0, float(scale):
            words = [low * scale, high * scale, "log"]
        case "norm", float(loc), float(scale):
            words = ["normal", loc, scale]
        case "truncnorm", float(low), float(high), float(loc), float(scale):
            words = ["normal", loc, scale, loc + low * scale, loc + high * scale]
        case "lognorm", float(sigma), 0, float(scale):
            words = ["lognormal", math.log(scale), sigma]
        case "triang", float(peak), float(loc), float(scale):
            words = ["triangular", loc, loc + peak * scale, loc + scale]
        case "beta", float(alpha), float(beta), 0, 1:
            words = ["beta", alpha, beta]
        case "gamma" | "weibull_min", float(shape), 0, float(scale):
            words = [family.removesuffix("_min"), shape, scale]
        case "weibull_min", float(shape), float(loc), float(scale):
            words = ["weibull", shape, scale, loc]
    return words
