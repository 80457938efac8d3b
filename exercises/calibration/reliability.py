"""Check whether a model's probabilities mean what they say."""

import numpy as np
import pandas as pd


def brier_score(actual: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean of (probability - outcome) squared."""
    # TODO: apply the formula.
    raise NotImplementedError


def reliability_table(actual: np.ndarray, probabilities: np.ndarray, bins: int) -> pd.DataFrame:
    """predicted, observed and count per non-empty bin of 0..1. An edge goes to the lower bin."""
    # TODO: bin the cases, then summarise each bin.
    raise NotImplementedError


def plot_reliability(actual: np.ndarray, probabilities: np.ndarray, bins: int) -> None:
    """Plot observed (up) against predicted (across), and label both axes."""
    # TODO: draw the reliability table.
    raise NotImplementedError


def mean_probabilities(data: pd.DataFrame) -> tuple[float, float]:
    """The mean P(default) of a balance model: (ordinary, with balanced class weights)."""
    # TODO: fit both models and average their probabilities.
    raise NotImplementedError


def undo_weights(probabilities: np.ndarray, positive_share: float) -> np.ndarray:
    """A balanced model's probabilities, corrected to the real share of positives."""
    # TODO: multiply the odds by the real odds of a positive.
    raise NotImplementedError
