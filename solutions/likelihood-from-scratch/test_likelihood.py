"""Hidden suite for logistic regression from scratch."""

import likelihood
import numpy as np
import pytest
from course_checks import expect
from reworked import default_sample, reworked_default
from scored import scored_cases, scored_default

from grader.testing import once

CLOSE = {"rel": 1e-4, "abs": 1e-5}


@once
def design(n_weights):
    # Few rows, so that an n by n diagonal matrix, as the formula has it, is no burden.
    data = default_sample(3, 400) if n_weights == 2 else reworked_default(62, 150, balance=1, income=-0.6)
    columns = [np.ones(len(data)), data["balance"].to_numpy() / 1000, data["income"] / 50_000]
    columns[1][0] = 1  # as the intercept's column is, for code that finds a weight by its feature's value
    return np.column_stack(columns[:n_weights]), (data["default"] == "Yes").to_numpy(dtype=int)


@pytest.mark.task("mean_log_loss")
@pytest.mark.parametrize(
    "cases",
    [lambda: scored_cases(12, 8), scored_default, lambda: (np.array([0]), np.array([0.3]))],
    ids=["eight", "Default", "one"],
)
def test_log_loss(reference, cases):
    expect(likelihood.mean_log_loss(*cases()), reference.mean_log_loss(*cases()), **CLOSE)


@pytest.mark.task("mean_log_loss")
def test_sure_and_right():
    expect(likelihood.mean_log_loss(np.array([0, 1, 1]), np.array([0.0, 1.0, 1.0])), 0, abs=1e-4)


@pytest.mark.task("mean_log_loss")
def test_sure_and_wrong():
    loss = likelihood.mean_log_loss(np.array([0, 1]), np.array([1.0, 0.0]))
    assert 13 < loss < 1000, "Being sure and wrong must cost a large but finite loss. Clip at both ends."


@pytest.mark.task("loss_gradient")
@pytest.mark.parametrize("weights", [[-2.0, 1.5], [0.4, -0.7, 1.1], [-10.0, 5.0]])
def test_gradient(reference, weights):
    got = likelihood.loss_gradient(*design(len(weights)), np.array(weights))
    expect(got, reference.loss_gradient(*design(len(weights)), np.array(weights)), **CLOSE)


@pytest.mark.task("gradient_descent")
@pytest.mark.parametrize(
    ("n_weights", "rate", "steps"),
    # The longest run gets so near the best fit that a loop which stops on a small gradient stops early.
    [(2, 0.3, 3), (3, 1.5, 60), (2, 0.0002, 5), (3, 3, 450), (2, 0.3, 0)],
)
def test_descent(reference, n_weights, rate, steps):
    got = likelihood.gradient_descent(*design(n_weights), rate, steps)
    expect(got, reference.gradient_descent(*design(n_weights), rate, steps), **CLOSE)


@pytest.mark.task("newton_step")
@pytest.mark.parametrize("weights", [[-4.0, 1.5], [-0.4, 0.7, -1.1]])
def test_newton(reference, weights):
    got = likelihood.newton_step(*design(len(weights)), np.array(weights))
    expect(got, reference.newton_step(*design(len(weights)), np.array(weights)), **CLOSE)
