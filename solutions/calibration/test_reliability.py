"""Hidden suite for calibration."""

import numpy as np
import pandas as pd
import pytest
import reliability
from course_checks import SWAPPED_LABELS, expect, labels_swapped, with_pieces_joined
from min_max import shrunk_risks
from reworked import default_sample, reworked_default
from scored import scored_cases, scored_default

from grader.testing import drawn, once, show_curve

AXES = {"xlabel": "mean predicted probability", "ylabel": "observed share"}


def gloomy():
    return scored_cases(21, 300, bias=1.2)


def hopeful():
    """No probability reaches the top bins."""
    return scored_cases(22, 300, base=0.0, spread=0.8, bias=-1.5)


def on_the_edges():
    """Of four bins, the second has no positives, the third is empty and the last has one case."""
    return np.array([1, 0, 0, 0, 0, 1]), np.array([1.0, 0.0, 0.25, 0.5, 0.3, 0.1])


def no_positives():
    return np.array([0, 0, 0]), np.array([0.4, 0.0, 0.15])


@pytest.mark.task("brier_score")
@pytest.mark.parametrize("cases", [gloomy, scored_default, no_positives])
def test_brier_score(reference, cases):
    expect(reliability.brier_score(*cases()), reference.brier_score(*cases()), abs=1e-4)


@pytest.mark.task("reliability_table")
@pytest.mark.parametrize(("cases", "bins"), [(scored_default, 5), (hopeful, 10), (on_the_edges, 4)])
def test_table(reference, cases, bins):
    got = reliability.reliability_table(*cases(), bins)
    want = reference.reliability_table(*cases(), bins)
    assert isinstance(got, pd.DataFrame), "Return a DataFrame."
    # Further columns, such as the bins' edges, do no harm.
    got = {name: got[name] for name in want if name in got}
    yours = got.get("predicted", []), got.get("observed", [])
    show_curve("Reliability", yours=yours, expected=(want["predicted"], want["observed"]), **AXES)
    expect(got, want.to_dict("list"), abs=1e-4, what="the table")


@pytest.mark.task("plot_reliability")
@pytest.mark.parametrize(("cases", "bins"), [(gloomy, 5), (hopeful, 8), (on_the_edges, 4)])
def test_plot(reference, cases, bins):
    table = reference.reliability_table(*cases(), bins)[["predicted", "observed"]].to_numpy()

    def is_the_table(points):
        points = points[np.isfinite(points).all(axis=1)]
        return points.shape == table.shape and np.abs(points[np.argsort(points[:, 0])] - table).max() < 0.005

    plots = drawn(reliability.plot_reliability(*cases(), bins))
    shapes = [points for plot in plots for points in with_pieces_joined(plot.lines + plot.points)]
    assert shapes, "Nothing was drawn. Plot the table with matplotlib, and leave the figure open."
    closest = min(shapes, key=lambda points: (not is_the_table(points), abs(len(points) - len(table))))
    show_curve("Reliability", yours=closest.T, expected=table.T, **AXES)
    right = [plot for plot in plots if any(map(is_the_table, with_pieces_joined(plot.lines + plot.points)))]
    assert right, (
        "No line or set of points matches the reliability table. "
        "Each bin's mean probability goes across, and its share of positives up."
    )
    assert any(plot.xlabel.strip() and plot.ylabel.strip() for plot in right), "An axis of this plot has no label."
    words = {"across": "predict|forecast|estimat|confidence", "up": r"observ|actual|empirical|\btrue|\breal|positives"}
    assert not all(labels_swapped(plot.xlabel, plot.ylabel, **words) for plot in right), SWAPPED_LABELS


def bank(real):
    return default_sample(20, 6000) if real else reworked_default(73, 1000, base=-1.8, balance=1)


@once
def shrunk_means(real):
    X, y = bank(real)[["balance"]], bank(real)["default"] == "Yes"
    return [shrunk_risks(X, y, X, weights).mean() for weights in (None, "balanced")]


@pytest.mark.task("mean_probabilities")
@pytest.mark.parametrize("real", [True, False])
def test_mean_probabilities(reference, real):
    want = reference.mean_probabilities(bank(real))
    expect(reliability.mean_probabilities(bank(real)), want, rel=0.03, shrunk=lambda: shrunk_means(real))


@pytest.mark.task("undo_weights")
@pytest.mark.parametrize("positive_share", [0.0333, 0.7])
def test_undo_weights(reference, positive_share):
    probabilities = np.array([0.35, 0.02, 0.5, 0.9995, 0.77, 0.35])
    got = reliability.undo_weights(probabilities.copy(), positive_share)
    expect(got, reference.undo_weights(probabilities, positive_share), abs=1e-4)
