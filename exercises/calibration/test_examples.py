"""Public checks for calibration."""

import numpy as np
import pandas as pd
import pytest
import reliability
from course_checks import expect, with_pieces_joined
from course_data import load_default

from grader.testing import drawn, once

customers = once(load_default)


def four_customers():
    return np.array([0, 0, 0, 1]), np.array([0.1, 0.3, 0.7, 0.9])


def expect_table(table, **columns):
    assert isinstance(table, pd.DataFrame), "Return a DataFrame."
    expect({name: table[name] for name in columns if name in table}, columns, abs=1e-4, what="the table")


@pytest.mark.task("brier_score")
def test_brier_score_of_the_worked_example():
    expect(reliability.brier_score(*four_customers()), 0.15, abs=1e-4)


@pytest.mark.task("reliability_table")
def test_table_of_the_worked_example():
    table = reliability.reliability_table(*four_customers(), 2)
    expect_table(table, predicted=[0.2, 0.8], observed=[0, 0.5], count=[2, 2])


@pytest.mark.task("reliability_table")
def test_edges_and_empty_bins():
    table = reliability.reliability_table(np.array([0, 1, 1]), np.array([0.0, 0.25, 0.6]), 4)
    expect_table(table, predicted=[0.125, 0.6], observed=[0.5, 1], count=[2, 1])


@pytest.mark.task("plot_reliability")
def test_plot_of_the_worked_example():
    def holds_the_table(points):
        return all((np.abs(points - row).max(axis=1) < 0.005).any() for row in [(0.2, 0), (0.8, 0.5)])

    plots = drawn(reliability.plot_reliability(*four_customers(), 2))
    plots = [plot for plot in plots if any(map(holds_the_table, with_pieces_joined(plot.lines + plot.points)))]
    assert plots, "For the worked example, the plot should show the points (0.2, 0) and (0.8, 0.5)."
    assert any(plot.xlabel and plot.ylabel for plot in plots), "Label both axes."


@pytest.mark.task("mean_probabilities")
def test_all_customers():
    expect(reliability.mean_probabilities(customers()), (0.0333, 0.2004), rel=0.03, shrunk=lambda: (0.0333, 0.2066))


@pytest.mark.task("mean_probabilities")
def test_the_data_passed_in_is_used():
    large_balances = customers().query("balance > 1200").reset_index(drop=True)
    expect(reliability.mean_probabilities(large_balances), (0.1356, 0.3734), rel=0.03)


@pytest.mark.task("undo_weights")
def test_one_positive_in_five():
    expect(reliability.undo_weights(np.array([0.5, 0.8]), 0.2), [0.2, 0.5], abs=1e-4)
