"""Public checks for logistic regression from scratch."""

import likelihood
import numpy as np
import pytest
from course_checks import expect


def four_customers():
    return np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0], [1.0, 3.0]]), np.array([0, 1, 0, 1])


@pytest.mark.task("mean_log_loss")
def test_the_worked_example():
    expect(likelihood.mean_log_loss(np.array([1, 0]), np.array([0.8, 0.4])), 0.36698, abs=1e-4)


@pytest.mark.task("mean_log_loss")
def test_sure_and_right_costs_nothing():
    expect(likelihood.mean_log_loss(np.array([1, 0]), np.array([1.0, 0.0])), 0, abs=1e-4)


@pytest.mark.task("loss_gradient")
def test_gradient_at_zero():
    expect(likelihood.loss_gradient(*four_customers(), np.zeros(2)), [0, -0.25], abs=1e-4)


@pytest.mark.task("gradient_descent")
@pytest.mark.parametrize(("steps", "weights"), [(1, [0, 0.125]), (2, [-0.023257, 0.195805])])
def test_the_first_steps(steps, weights):
    expect(likelihood.gradient_descent(*four_customers(), 0.5, steps), weights, abs=1e-4)


@pytest.mark.task("newton_step")
def test_newton_from_zero():
    expect(likelihood.newton_step(*four_customers(), np.zeros(2)), [-1.2, 0.8], abs=1e-4)
