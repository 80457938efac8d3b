"""Class weights and thresholds. A probability equal to the threshold is flagged."""

import numpy as np
import pandas as pd


def balanced_weights(actual: np.ndarray) -> dict[int, float]:
    """{0: weight, 1: weight}, so that both classes count equally."""
    # TODO: count each class, then apply the formula.
    raise NotImplementedError


def balanced_precision_recall(data: pd.DataFrame) -> tuple[float, float]:
    """(precision, recall) at 0.5 of a balance model with balanced class weights."""
    # TODO: fit with weights, predict and score.
    raise NotImplementedError


def total_cost(
    actual: np.ndarray, probabilities: np.ndarray, threshold: float, fp_cost: float, fn_cost: float
) -> float:
    """What all the false alarms and misses cost at this threshold."""
    # TODO: count each kind of error and price it.
    raise NotImplementedError


def cheapest_threshold(
    actual: np.ndarray,
    probabilities: np.ndarray,
    thresholds: list[float],
    fp_cost: float,
    fn_cost: float,
) -> float:
    """The one of `thresholds` that costs least; the highest, if several tie."""
    # TODO: try them all.
    raise NotImplementedError


def threshold_for_recall(actual: np.ndarray, probabilities: np.ndarray, required: float) -> float:
    """The highest threshold whose recall is `required` or more."""
    # TODO: lower the threshold until enough positives are caught.
    raise NotImplementedError
