"""Public checks: the phone company of the worked example."""

import pytest
import sigmoid

from grader.testing import expect


@pytest.mark.task("linear_scores")
def test_scores():
    expect(sigmoid.linear_scores([[3, 2], [0, 5], [4, 0]], -2, [0.8, -0.3]), [-0.2, -3.5, 1.2])


@pytest.mark.task("sigmoid")
def test_sigmoid():
    expect(sigmoid.sigmoid([-0.2, 0, 2]), [0.45016600, 0.5, 0.88079708])


@pytest.mark.task("classify")
def test_classes():
    expect(sigmoid.classify([0.45, 0.1, 0.8], 0.5), [0, 0, 1])
    expect(sigmoid.classify([0.45, 0.1, 0.3], 0.3), [1, 0, 1])


@pytest.mark.task("decision_boundary")
def test_boundary():
    expect(sigmoid.decision_boundary(-2, 0.8, 0.5), 2.5)
    expect(sigmoid.decision_boundary(-2, 0.8, 0.9), 5.24653072)
