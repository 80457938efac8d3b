"""The confusion matrix and its metrics. 1 is the positive class."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report, confusion_matrix


def confusion_table(actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """[[TN, FP], [FN, TP]], even when a class never occurs."""
    return confusion_matrix(actual, predicted, labels=[0, 1])


def error_counts(actual: np.ndarray, predicted: np.ndarray) -> tuple[int, int]:
    """(type I errors, type II errors)."""
    false_alarms = (actual == 0) & (predicted == 1)
    misses = (actual == 1) & (predicted == 0)
    return int(false_alarms.sum()), int(misses.sum())


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def summary_metrics(tn: int, fp: int, fn: int, tp: int) -> dict[str, float]:
    """accuracy, precision, recall, specificity and f1; 0.0 where a denominator is 0."""
    return {
        "accuracy": share(tp + tn, tn + fp + fn + tp),
        "precision": share(tp, tp + fp),
        "recall": share(tp, tp + fn),
        "specificity": share(tn, tn + fp),
        "f1": share(2 * tp, 2 * tp + fp + fn),
    }


def normalised_table(actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The confusion table with each row divided by its total; an empty row stays 0."""
    return confusion_matrix(actual, predicted, labels=[0, 1], normalize="true")


def class_report(actual: np.ndarray, predicted: np.ndarray, label: str) -> dict[str, float]:
    """precision, recall, f1-score and support of one class; 0.0 where a denominator is 0."""
    return classification_report(actual, predicted, output_dict=True, zero_division=0)[label]


def default_table(data: pd.DataFrame, threshold: float) -> np.ndarray:
    """The confusion table of a balance model that flags probabilities of `threshold` or more."""
    defaulted = (data["default"] == "Yes").to_numpy(dtype=int)
    model = LogisticRegression(C=np.inf).fit(data[["balance"]], defaulted)
    flagged = model.predict_proba(data[["balance"]])[:, 1] >= threshold
    return confusion_table(defaulted, flagged.astype(int))
