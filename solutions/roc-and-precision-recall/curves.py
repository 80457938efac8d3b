"""ROC and precision-recall curves. A score equal to the threshold is flagged."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def malignant_probabilities(
    train: pd.DataFrame,
    new: pd.DataFrame,
    features: list[str],
) -> np.ndarray:
    """P(malignant) for each row of `new`. In `train`, a `target` of 0 is malignant."""
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(train[features], train["target"] == 0)
    return model.predict_proba(new[features])[:, 1]


def roc_points(
    actual: np.ndarray,
    scores: np.ndarray,
    thresholds: list[float],
) -> tuple[list[float], list[float]]:
    """(false positive rates, true positive rates), in the order of `thresholds`."""
    negatives, positives = scores[actual == 0], scores[actual == 1]
    false_rates = [float(np.mean(negatives >= threshold)) for threshold in thresholds]
    true_rates = [float(np.mean(positives >= threshold)) for threshold in thresholds]
    return false_rates, true_rates


def precision_recall_points(
    actual: np.ndarray, scores: np.ndarray, thresholds: list[float]
) -> tuple[list[float], list[float]]:
    """(precisions, recalls), in the order of `thresholds`."""
    precisions, recalls = [], []
    for threshold in thresholds:
        flagged = actual[scores >= threshold]
        precisions.append(float(flagged.mean()))
        recalls.append(float(flagged.sum() / actual.sum()))
    return precisions, recalls


def curve_areas(actual: np.ndarray, scores: np.ndarray) -> tuple[float, float]:
    """(AUC, average precision)."""
    return roc_auc_score(actual, scores), average_precision_score(actual, scores)


def plot_roc(actual: np.ndarray, scores: np.ndarray) -> None:
    """Draw the ROC curve as a line, and label both axes."""
    false_rates, true_rates, _ = roc_curve(actual, scores)
    _, axes = plt.subplots()
    axes.plot(false_rates, true_rates)
    axes.axline((0, 0), slope=1, linestyle="--", color="grey")
    axes.set_xlabel("False positive rate")
    axes.set_ylabel("True positive rate")
