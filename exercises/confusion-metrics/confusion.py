"""The confusion matrix and its metrics. 1 is the positive class."""

import numpy as np
import pandas as pd


def confusion_table(actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """[[TN, FP], [FN, TP]], even when a class never occurs."""
    # TODO: count the four outcomes.
    raise NotImplementedError


def error_counts(actual: np.ndarray, predicted: np.ndarray) -> tuple[int, int]:
    """(type I errors, type II errors)."""
    # TODO: count the false alarms and the misses.
    raise NotImplementedError


def summary_metrics(tn: int, fp: int, fn: int, tp: int) -> dict[str, float]:
    """accuracy, precision, recall, specificity and f1; 0.0 where a denominator is 0."""
    # TODO: work out the five shares.
    raise NotImplementedError


def normalised_table(actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The confusion table with each row divided by its total; an empty row stays 0."""
    # TODO: turn the counts into shares of each actual class.
    raise NotImplementedError


def class_report(actual: np.ndarray, predicted: np.ndarray, label: str) -> dict[str, float]:
    """precision, recall, f1-score and support of one class; 0.0 where a denominator is 0."""
    # TODO: pick this class's line from the classification report.
    raise NotImplementedError


def default_table(data: pd.DataFrame, threshold: float) -> np.ndarray:
    """The confusion table of a balance model that flags probabilities of `threshold` or more."""
    # TODO: fit, flag and count.
    raise NotImplementedError
