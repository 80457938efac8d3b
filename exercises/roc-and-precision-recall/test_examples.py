"""Public checks for ROC and precision-recall curves."""

import curves
import numpy as np
import pytest
from course_checks import expect, with_pieces_joined
from sklearn.datasets import load_breast_cancer

from grader.testing import drawn, once


def four_cases():
    return np.array([0, 0, 1, 1]), np.array([0.1, 0.4, 0.35, 0.8])


@once
def tumours():
    return load_breast_cancer(as_frame=True).frame


@pytest.mark.task("malignant_probabilities")
@pytest.mark.parametrize(("growth", "want"), [(1, [0.831, 0.154]), (1.5, [0.027, 0.003])])
def test_a_large_and_a_small_tumour(growth, want):
    train = tumours()
    train["mean radius"] *= growth
    new = tumours().drop(columns="target").head(2).assign(**{"mean radius": [16.5, 13.0]})
    expect(curves.malignant_probabilities(train, new, ["mean radius"]), want, abs=0.05)


@pytest.mark.task("roc_points")
def test_roc_points_of_the_worked_example():
    expect(curves.roc_points(*four_cases(), [0.8, 0.35, 0.1]), ([0, 0.5, 1], [0.5, 1, 1]), abs=1e-4)


@pytest.mark.task("precision_recall_points")
def test_precision_and_recall_of_the_worked_example():
    got = curves.precision_recall_points(*four_cases(), [0.8, 0.35, 0.1])
    expect(got, ([1, 2 / 3, 0.5], [0.5, 1, 1]), abs=1e-4)


@pytest.mark.task("curve_areas")
def test_areas_of_the_worked_example():
    expect(curves.curve_areas(*four_cases()), (0.75, 5 / 6), abs=1e-4)


@pytest.mark.task("plot_roc")
def test_plot_of_the_worked_example():
    def passes(line, corner):
        return (np.abs(line - corner).max(axis=1) < 0.01).any()

    plots = [
        plot
        for plot in drawn(curves.plot_roc(*four_cases()))
        if any(passes(line, (0, 0.5)) and passes(line, (0.5, 1)) for line in with_pieces_joined(plot.lines))
    ]
    assert plots, "For the worked example, the line should turn at (0, 0.5) and at (0.5, 1)."
    assert any(plot.xlabel and plot.ylabel for plot in plots), "Label both axes."
