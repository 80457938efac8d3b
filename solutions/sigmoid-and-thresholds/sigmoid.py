"""From score to probability to decision."""

import math


def linear_scores(rows: list[list[float]], intercept: float, weights: list[float]) -> list[float]:
    """One score per row: the intercept, plus each feature value times its weight."""
    return [intercept + sum(x * w for x, w in zip(row, weights, strict=True)) for row in rows]


def sigmoid(scores: list[float]) -> list[float]:
    """The probability for each score."""
    return [1 / (1 + math.exp(-z)) for z in scores]


def classify(probabilities: list[float], threshold: float) -> list[int]:
    """1 for each probability at or above the threshold, and 0 for the others."""
    return [int(p >= threshold) for p in probabilities]


def decision_boundary(intercept: float, slope: float, threshold: float) -> float:
    """The x at which the score intercept + slope * x gives a probability equal to the threshold."""
    log_odds = math.log(threshold / (1 - threshold))
    return (log_odds - intercept) / slope
