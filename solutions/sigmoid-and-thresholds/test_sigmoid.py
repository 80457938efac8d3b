"""Hidden suite."""

import pytest
import sigmoid

from grader.testing import expect, show_curve

SCORES = (-6, -4, -3, -2, -1.25, -0.5, 0, 0.5, 1.25, 2, 3, 4, 6)


@pytest.mark.task("linear_scores")
@pytest.mark.parametrize(
    "arguments",
    [
        lambda: ([[1, 4], [2, 0], [5, 1]], -1.5, [0.6, -0.2]),
        lambda: ([[2.5, -1, 30], [0, 7, 12.5], [4, 4, -8]], 0.37, [-0.91, 0.23, 0.014]),
        lambda: ([[1830.5], [240]], -10.65, [0.0055]),
        lambda: ([[4, 1, 2.5]], 0, [0.7, -0.4, 0.2]),
    ],
    ids=["two_features", "as_many_features_as_rows", "one_feature", "one_row"],
)
def test_scores(reference, arguments):
    expect(sigmoid.linear_scores(*arguments()), reference.linear_scores(*arguments()))


@pytest.mark.task("sigmoid")
def test_the_curve(reference):
    want = reference.sigmoid(list(SCORES))
    got = sigmoid.sigmoid(list(SCORES))
    show_curve("The sigmoid", yours=(SCORES, got), expected=(SCORES, want), xlabel="score", ylabel="p")
    expect(got, want)


@pytest.mark.task("sigmoid")
def test_scores_in_any_order(reference):
    for scores in [(50, -0.731, -50, 9.4, -11.2), (3, -2, 0, 3)]:
        expect(sigmoid.sigmoid(list(scores)), reference.sigmoid(list(scores)))


@pytest.mark.task("classify")
@pytest.mark.parametrize("threshold", [0.25, 0.5, 0.83, 0.0, 1.0])
def test_classes(reference, threshold):
    probabilities = (0.6, 0.25, 0.0, 0.2499, 0.5, 0.4, 1.0, 0.83, 0.8299, 0.9, 0.9999, 0.72, 0.6)
    want = reference.classify(list(probabilities), threshold)
    expect(sigmoid.classify(list(probabilities), threshold), want)


@pytest.mark.task("decision_boundary")
@pytest.mark.parametrize("model", [(-3, 0.5, 0.2), (-10.65, 0.0055, 0.5), (1.7, -0.42, 0.85), (2, 4, 0.3)], ids=str)
def test_boundary(reference, model):
    expect(sigmoid.decision_boundary(*model), reference.decision_boundary(*model))
