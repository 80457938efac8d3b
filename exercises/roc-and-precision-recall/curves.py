"""ROC and precision-recall curves. A score equal to the threshold is flagged."""

import numpy as np
import pandas as pd


def malignant_probabilities(
    train: pd.DataFrame,
    new: pd.DataFrame,
    features: list[str],
) -> np.ndarray:
    """P(malignant) for each row of `new`. In `train`, a `target` of 0 is malignant."""
    # TODO: scale, fit and predict.
    raise NotImplementedError


def roc_points(
    actual: np.ndarray,
    scores: np.ndarray,
    thresholds: list[float],
) -> tuple[list[float], list[float]]:
    """(false positive rates, true positive rates), in the order of `thresholds`."""
    # TODO: work out both rates at each threshold.
    raise NotImplementedError


def precision_recall_points(
    actual: np.ndarray, scores: np.ndarray, thresholds: list[float]
) -> tuple[list[float], list[float]]:
    """(precisions, recalls), in the order of `thresholds`."""
    # TODO: work out both shares at each threshold.
    raise NotImplementedError


def curve_areas(actual: np.ndarray, scores: np.ndarray) -> tuple[float, float]:
    """(AUC, average precision)."""
    # TODO: sum up each curve in one number.
    raise NotImplementedError


def plot_roc(actual: np.ndarray, scores: np.ndarray) -> None:
    """Draw the ROC curve as a line, and label both axes."""
    # TODO: plot the true positive rate against the false positive rate.
    raise NotImplementedError
