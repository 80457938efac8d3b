"""Class weights and thresholds. A probability equal to the threshold is flagged."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score


def balanced_weights(actual: np.ndarray) -> dict[int, float]:
    """{0: weight, 1: weight}, so that both classes count equally."""
    return {label: len(actual) / (2 * np.sum(actual == label)) for label in (0, 1)}


def balanced_precision_recall(data: pd.DataFrame) -> tuple[float, float]:
    """(precision, recall) at 0.5 of a balance model with balanced class weights."""
    defaulted = (data["default"] == "Yes").to_numpy(dtype=int)
    model = LogisticRegression(class_weight="balanced").fit(data[["balance"]], defaulted)
    predicted = model.predict(data[["balance"]])
    return precision_score(defaulted, predicted), recall_score(defaulted, predicted)


def total_cost(
    actual: np.ndarray, probabilities: np.ndarray, threshold: float, fp_cost: float, fn_cost: float
) -> float:
    """What all the false alarms and misses cost at this threshold."""
    flagged = probabilities >= threshold
    false_alarms = np.sum(flagged & (actual == 0))
    misses = np.sum(~flagged & (actual == 1))
    return float(false_alarms * fp_cost + misses * fn_cost)


def cheapest_threshold(
    actual: np.ndarray,
    probabilities: np.ndarray,
    thresholds: list[float],
    fp_cost: float,
    fn_cost: float,
) -> float:
    """The one of `thresholds` that costs least; the highest, if several tie."""
    highest_first = sorted(thresholds, reverse=True)
    costs = [total_cost(actual, probabilities, cut, fp_cost, fn_cost) for cut in highest_first]
    return highest_first[costs.index(min(costs))]


def threshold_for_recall(actual: np.ndarray, probabilities: np.ndarray, required: float) -> float:
    """The highest threshold whose recall is `required` or more."""
    positives = probabilities[actual == 1]
    return float(max(cut for cut in positives if np.mean(positives >= cut) >= required))
