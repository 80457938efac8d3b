"""Check whether a model's probabilities mean what they say."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def brier_score(actual: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean of (probability - outcome) squared."""
    return float(np.mean((probabilities - actual) ** 2))


def reliability_table(actual: np.ndarray, probabilities: np.ndarray, bins: int) -> pd.DataFrame:
    """predicted, observed and count per non-empty bin of 0..1. An edge goes to the lower bin."""
    cases = pd.DataFrame({"predicted": probabilities, "observed": actual})
    edges = np.linspace(0, 1, bins + 1)
    groups = cases.groupby(pd.cut(probabilities, edges, labels=False, include_lowest=True))
    return groups.mean().assign(count=groups.size())


def plot_reliability(actual: np.ndarray, probabilities: np.ndarray, bins: int) -> None:
    """Plot observed (up) against predicted (across), and label both axes."""
    table = reliability_table(actual, probabilities, bins)
    _, axes = plt.subplots()
    axes.plot(table["predicted"], table["observed"], marker="o")
    axes.axline((0, 0), slope=1, linestyle="--", color="grey")
    axes.set_xlabel("Mean predicted probability")
    axes.set_ylabel("Observed share of positives")


def mean_probabilities(data: pd.DataFrame) -> tuple[float, float]:
    """The mean P(default) of a balance model: (ordinary, with balanced class weights)."""
    X, y = data[["balance"]], data["default"] == "Yes"
    ordinary = LogisticRegression().fit(X, y)
    balanced = LogisticRegression(class_weight="balanced").fit(X, y)
    return ordinary.predict_proba(X)[:, 1].mean(), balanced.predict_proba(X)[:, 1].mean()


def undo_weights(probabilities: np.ndarray, positive_share: float) -> np.ndarray:
    """A balanced model's probabilities, corrected to the real share of positives."""
    odds = probabilities / (1 - probabilities) * positive_share / (1 - positive_share)
    return odds / (1 + odds)
