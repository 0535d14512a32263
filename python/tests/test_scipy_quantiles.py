"""Each kind of SciPy distribution is sampled at its own quantiles."""

import numpy as np
import pytest
from scipy import stats

from nrooks import latin


@pytest.mark.parametrize(
    "law",
    [
        stats.poisson(30, loc=0.3),
        stats.randint(1, 9, loc=0.3),
        stats.rv_discrete(values=([1, 5], [0.3, 0.7])),
        stats.rv_discrete(values=([1, 2, 7], [0.3, 0.3, 0.4]))(loc=0.1),
        stats.truncate(stats.Normal(mu=50, sigma=5), 40, 60),
        stats.Binomial(n=10, p=0.3),
        stats.rv_histogram(([1, 0, 3, 2], [0, 1, 2, 3, 4])),
    ],
)
def test_a_distribution_has_its_own_quantiles(law):
    quantile = law.ppf if hasattr(law, "ppf") else law.icdf
    values = np.sort(latin.new(200, factors={"x": law}, rng=0)["x"])
    borders = quantile(np.linspace(1e-12, 1 - 1e-12, 201))
    assert ((borders[:-1] - 1e-9 <= values) & (values <= borders[1:] + 1e-9)).all()
