"""Predict vaccination coverage as a class and as a rate, from spending, literacy and rural."""

import numpy as np
import pandas as pd


def label_high(data: pd.DataFrame, cutoff: float) -> pd.Series:
    """1 where coverage is `cutoff` or more, and 0 elsewhere."""
    # TODO: cut the rate in two.
    raise NotImplementedError


def high_probabilities(train: pd.DataFrame, new: pd.DataFrame, cutoff: float) -> np.ndarray:
    """P(high coverage) for each row of `new`, from a logistic regression fitted to `train`."""
    # TODO: label, fit and predict.
    raise NotImplementedError


def odds_ratios(data: pd.DataFrame, cutoff: float, steps: dict[str, float]) -> dict[str, float]:
    """For each feature in `steps`, what that change multiplies the odds of high coverage by."""
    # TODO: fit on all three features, and turn the coefficients into factors.
    raise NotImplementedError


def predicted_coverage(train: pd.DataFrame, new: pd.DataFrame) -> np.ndarray:
    """A linear regression's prediction for each row of `new`, capped to lie from 0 to 100."""
    # TODO: fit, predict and cap.
    raise NotImplementedError


def compare_models(train: pd.DataFrame, test: pd.DataFrame, cutoff: float) -> dict[str, float]:
    """How accurately each model, "logistic" and "linear", tells high from low in `test`."""
    # TODO: turn both predictions into high or low, and score them.
    raise NotImplementedError
