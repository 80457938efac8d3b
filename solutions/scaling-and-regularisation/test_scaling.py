"""Hidden suite for scaling, regularisation and convergence."""

import numpy as np
import pandas as pd
import pytest
import scaling
from course_checks import expect
from reworked import default_sample, reworked_default

from grader.testing import once


@once
def customers(real):
    data = default_sample(4, 2000) if real else reworked_default(63, 400, balance=-0.8, income=1.2, student=1)
    data["student"] = (data["student"] == "Yes").astype(float)
    return data[["balance", "income", "student"]], (data["default"] == "Yes").to_numpy(dtype=int)


@once
def ten_columns(decades):
    """Scales that span 0, 1.5 or 4 decades: the solver needs under 10 iterations, hundreds or thousands."""
    rng = np.random.default_rng(64)
    values = rng.normal(size=(150, 10))
    y = (values.sum(axis=1) + rng.logistic(scale=3, size=150) > 0).astype(int)
    return pd.DataFrame((values + 3) * np.logspace(0, decades, 10) if decades else values).add_prefix("x"), y


@pytest.mark.task("standardise")
@pytest.mark.parametrize(("columns", "kind"), [(["income", "balance"], float), (["balance"], int)])
def test_standardise(reference, columns, kind):
    def frames():
        data = default_sample(5, 9)[columns].astype(kind)
        return data.head(6).copy(), data.tail(3).copy()

    expect(scaling.standardise(*frames()), reference.standardise(*frames()), abs=1e-4)


@pytest.mark.task("scaled_coefficients")
@pytest.mark.parametrize(("real", "C"), [(True, 0.02), (False, np.inf)])
def test_scaled_coefficients(reference, real, C):
    got = scaling.scaled_coefficients(*customers(real), C)
    expect(got, reference.scaled_coefficients(*customers(real), C), rel=0.03, abs=0.01)


@pytest.mark.task("converges")
@pytest.mark.parametrize(("decades", "max_iter"), [(1.5, 3000), (4, 120), (0, 2)])
def test_converges(reference, decades, max_iter):
    got = scaling.converges(*ten_columns(decades), max_iter)
    expect(got, reference.converges(*ten_columns(decades), max_iter))


@pytest.mark.task("is_separated")
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([7, 1, 9, 3, 2], [1, 0, 1, 0, 0]),
        ([7, 1, 9, 3, 2], [1, 0, 1, 0, 1]),
        ([0.5, -2, 0.6, 4], [1, 1, 0, 0]),
        ([1, 3, 3, 5], [0, 0, 1, 1]),
        ([1, 3, 3, 5], [1, 1, 0, 0]),
        ([-4, -1, -6, -2], [0, 1, 0, 1]),
        ([8, 3], [1, 0]),
    ],
)
def test_is_separated(reference, x, y):
    expect(scaling.is_separated(np.array(x), np.array(y)), reference.is_separated(np.array(x), np.array(y)))


@pytest.mark.task("slope_path")
@pytest.mark.parametrize(
    ("x", "y", "Cs"),
    [
        ([1, 2, 3, 5, 7, 8, 9], [0, 0, 0, 0, 1, 1, 1], [0.05, 1, 20]),
        ([0.5, 1.8, 2.5, 4.9, 0.5], [1, 0, 1, 0, 1], [4, 0.1, 4]),
    ],
)
def test_slope_path(reference, x, y, Cs):
    got = scaling.slope_path(np.array(x), np.array(y), list(Cs))
    expect(got, reference.slope_path(np.array(x), np.array(y), Cs), rel=0.03)
