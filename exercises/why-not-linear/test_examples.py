"""Public checks: the real data, and the four customers of the worked example."""

import pytest
import straight_line
from course_checks import expect
from course_data import load_default

from grader.testing import once

customers = once(load_default)


def four_customers():
    data = customers().head(4)
    return data.assign(balance=[500, 1000, 1500, 2000], default=["No", "No", "Yes", "Yes"]).astype(data.dtypes)


@pytest.mark.task("line_coefficients")
def test_coefficients():
    expect(straight_line.line_coefficients(customers()), (-0.075192, 0.00012987), rel=1e-3)
    expect(straight_line.line_coefficients(four_customers()), (-0.5, 0.0008), rel=1e-4)


@pytest.mark.task("line_predictions")
def test_predictions():
    expect(straight_line.line_predictions(customers(), [0, 2000]), [-0.075192, 0.18455], rel=1e-3)
    expect(straight_line.line_predictions(four_customers(), [500, 1250, 2000]), [-0.1, 0.5, 1.1], rel=1e-4)


@pytest.mark.task("count_impossible")
def test_counts():
    expect(straight_line.count_impossible([-0.1, 0.0, 0.4, 1.0, 1.1, -0.3]), (2, 1))


@pytest.mark.task("cutoff_shift")
def test_shift():
    expect(straight_line.cutoff_shift([500, 1000, 1500, 2000], [0, 0, 1, 1], 10_000), 361.111, rel=1e-4)
