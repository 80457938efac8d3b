"""Hidden suite for ROC and precision-recall curves."""

import curves
import numpy as np
import pytest
from course_checks import SWAPPED_LABELS, expect, labels_swapped, with_pieces_joined
from reworked import led_by
from scored import scored_cases, scored_default
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_curve

from grader.testing import drawn, once, show_curve

THRESHOLDS = (0.3, 0.7, 0.1, 0.5, 0.2, 0.3)


@once
def tumours(relabelled):
    data = load_breast_cancer(as_frame=True).frame.sample(frac=1, random_state=13)
    if relabelled:
        luck = np.random.default_rng(14).logistic(size=len(data))
        data["target"] = (0.3 * (data["mean texture"] - 18) + luck > 0).astype(int)
    # One table starts with a malignant tumour and the other with a benign one, for labels numbered as they appear.
    train = data.iloc[20:]
    return led_by(train, train["target"] != relabelled), data.iloc[:20].drop(columns="target")


@once
def cases(name):
    if name == "Default":
        return scored_default()
    if name == "rare":  # few rows, as a plain loop over every score as a threshold is a sound way to the areas
        actual, scores = scored_cases(23, 250, base=-3)
        return actual, 1000 * np.log(scores / (1 - scores)) + 3000  # a score need not be a probability
    if name == "reversed":  # worse than guessing: the highest scores are those of negatives
        actual, scores = scored_cases(15, 80)
        return 1 - actual, scores.round(1)
    # Coarse scores, so that many are tied and some equal a threshold.
    actual, scores = scored_cases(15, 80)
    return actual, scores.round(1)


@pytest.mark.task("malignant_probabilities")
@pytest.mark.parametrize(
    ("relabelled", "features"), [(False, ("mean radius",)), (True, ("mean perimeter", "mean texture"))]
)
def test_malignant_probabilities(reference, relabelled, features):
    got = curves.malignant_probabilities(*tumours(relabelled), list(features))
    expect(got, reference.malignant_probabilities(*tumours(relabelled), list(features)), abs=0.05)


@pytest.mark.task("roc_points")
@pytest.mark.parametrize(
    ("name", "thresholds"), [("tied", (*THRESHOLDS, 1.5, 0.0)), ("Default", (0.5, 0.2, 0.02)), ("rare", (1500, -400))]
)
def test_roc_points(reference, name, thresholds):
    got = curves.roc_points(*cases(name), list(thresholds))
    expect(got, reference.roc_points(*cases(name), list(thresholds)), abs=1e-4)


@pytest.mark.task("precision_recall_points")
@pytest.mark.parametrize(
    ("name", "thresholds"),
    # Reversed, 0.8 flags only negatives.
    [("tied", THRESHOLDS), ("Default", THRESHOLDS), ("reversed", (*THRESHOLDS, 0.8)), ("rare", (1500, -400))],
)
def test_precision_recall_points(reference, name, thresholds):
    got = curves.precision_recall_points(*cases(name), list(thresholds))
    expect(got, reference.precision_recall_points(*cases(name), list(thresholds)), abs=1e-4)


@pytest.mark.task("curve_areas")
@pytest.mark.parametrize("name", ["tied", "rare", "reversed"])
def test_areas(reference, name):
    expect(curves.curve_areas(*cases(name)), reference.curve_areas(*cases(name)), abs=1e-4)


def gap(line, curve):
    """How far apart two ROC curves get. Seen along the diagonal, even their upright parts have one height."""
    if len(line) < 2:
        return np.inf
    along = np.linspace(0, 2, 201)
    heights = []
    for points in (line, curve):
        points = points[np.argsort(points.sum(axis=1))]
        heights.append(np.interp(along, points.sum(axis=1), points[:, 1]))
    return np.nan_to_num(np.abs(heights[0] - heights[1]).max(), nan=np.inf)


@pytest.mark.task("plot_roc")
@pytest.mark.parametrize("spread", [0.8, 2.0])
def test_plot(spread):
    curve = np.column_stack(roc_curve(*scored_cases(16, 300, base=-0.4, spread=spread))[:2])
    plots = drawn(curves.plot_roc(*scored_cases(16, 300, base=-0.4, spread=spread)))
    lines = [(gap(line, curve), line, plot) for plot in plots for line in with_pieces_joined(plot.lines)]
    assert lines, "No line was drawn. Plot the curve with matplotlib, and leave the figure open."
    distance, line, plot = min(lines, key=lambda found: found[0])
    axes = {"xlabel": "false positive rate", "ylabel": "true positive rate"}
    show_curve("ROC curve", yours=line.T, expected=curve.T, **axes)
    assert distance < 0.04, (
        "No line follows the ROC curve of these scores from (0, 0) to (1, 1). "
        "The false positive rate goes across, and the true positive rate up."
    )
    # With the points on its straight parts left out, the curve still has about 100.
    assert len(line) > 40, "The curve has too few points. Use every score as a threshold, or a grid of 100 or more."
    # The curve goes 1 across and 1 up. A corner that was added at the wrong end costs 2 more.
    assert np.nansum(np.abs(np.diff(line, axis=0))) < 6.5, (
        "The points are right, but the line runs back and forth between them. Sort the thresholds before you plot."
    )
    assert plot.xlabel.strip() and plot.ylabel.strip(), "The curve is right, but an axis of its plot has no label."
    words = {"across": r"false|\bfpr?\b|specificity|fall.?out", "up": r"true|\btpr?\b|recall|sensitivity|\bhit"}
    assert not labels_swapped(plot.xlabel, plot.ylabel, **words), SWAPPED_LABELS


@pytest.mark.task("plot_roc")
def test_ends_of_the_plot():
    """Many cases share the highest score and the lowest, so a missing end shows, as does a step for each case."""

    def passes(line, point):
        return (np.abs(line - point).max(axis=1) < 0.04).any()

    actual, scores = scored_cases(16, 300, base=-0.4, spread=2.0)
    scores = scores.clip(0.3, 0.85)
    middle = [(scores[actual == label] >= 0.5).mean() for label in (0, 1)]
    plots = drawn(curves.plot_roc(actual, scores))
    lines = [line for plot in plots for line in with_pieces_joined(plot.lines) if passes(line, middle)]
    assert lines, "No line follows the ROC curve of these scores."
    assert any(passes(line, (0, 0)) for line in lines), "The line does not reach (0, 0)."
    assert any(passes(line, (1, 1)) for line in lines), (
        "The line stops short of (1, 1). That point needs a threshold at which every case is flagged."
    )
    curve = np.column_stack(roc_curve(actual, scores)[:2])
    assert any(gap(line, curve) < 0.04 for line in lines), (
        "The line leaves the ROC curve where scores are tied. A threshold flags all the cases with one score together."
    )
