"""Public checks: the real data, and a copy of it in which every balance is doubled."""

import balance_model
import numpy as np
import pytest
from course_checks import expect, with_pieces_joined
from course_data import load_default

from grader.testing import drawn, once

customers = once(load_default)
SAME_ANSWER = (
    "The answer stayed the same when every balance was doubled. Check that the function fits on its `data` "
    "argument, rather than using a table or a model from elsewhere in your file."
)


def doubled_balances():
    data = customers()
    return data.assign(balance=2 * data["balance"])


@pytest.mark.task("as_column")
def test_column():
    expect(balance_model.as_column([5, 7, 9]), [[5], [7], [9]])


@pytest.mark.task("balance_coefficients")
def test_coefficients():
    before = balance_model.balance_coefficients(customers())
    expect(before, (-10.651, 0.005499), rel=0.07, shrunk=lambda: (-8.809, 0.00433))
    after = balance_model.balance_coefficients(doubled_balances())
    assert list(after) != list(before), SAME_ANSWER
    expect(after, (-10.651, 0.002749), rel=0.07, shrunk=lambda: (-8.809, 0.002165))


@pytest.mark.task("probability_by_hand")
def test_formula():
    expect(balance_model.probability_by_hand(-8, 0.004, 1500), 0.11920292)


@pytest.mark.task("default_probabilities")
def test_probabilities():
    before = balance_model.default_probabilities(customers(), [1000, 2000, 3000])
    expect(before, [0.0058, 0.5858, 0.9971], rel=0.07, abs=0.004, shrunk=lambda: [0.0112, 0.4646, 0.985])
    after = balance_model.default_probabilities(doubled_balances(), [1000, 2000, 3000])
    assert list(after) != list(before), SAME_ANSWER
    expect(after, [0.0004, 0.0058, 0.0829], rel=0.07, abs=0.004, shrunk=lambda: [0.0013, 0.0112, 0.0903])


@pytest.mark.task("risk_bands")
def test_bands():
    expect(balance_model.risk_bands([0.02, 0.1, 0.3, 0.5, 1.0]), ["low", "medium", "medium", "high", "high"])


@pytest.mark.task("plot_s_curve")
def test_plot():
    plots = drawn(balance_model.plot_s_curve(customers()))
    labelled = any(plot.xlabel for plot in plots) and any(plot.ylabel for plot in plots)
    assert labelled, "Draw a figure, and label both of its axes."
    curves = [
        xy[xy[:, 0].argsort()] for plot in plots for xy in with_pieces_joined(plot.lines + plot.points) if len(xy) >= 20
    ]
    heights = [np.interp([1000, 1500, 2000], *curve.T) for curve in curves]
    fits = [[0.006, 0.083, 0.586], [0.011, 0.09, 0.465]]  # the second is after a MinMaxScaler
    assert any(np.allclose(found, fit, atol=0.04) for found in heights for fit in fits), (
        "Draw a curve of 20 or more points, through 0.01 at $1,000, 0.08 at $1,500 and 0.59 at $2,000."
    )
