"""Predict vaccination coverage as a class and as a rate, from spending, literacy and rural."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, LogisticRegression

FEATURES = ["spending", "literacy", "rural"]


def label_high(data: pd.DataFrame, cutoff: float) -> pd.Series:
    """1 where coverage is `cutoff` or more, and 0 elsewhere."""
    return (data["coverage"] >= cutoff).astype(int)


def fit_logistic(data: pd.DataFrame, cutoff: float) -> LogisticRegression:
    return LogisticRegression(C=np.inf).fit(data[FEATURES], label_high(data, cutoff))


def high_probabilities(train: pd.DataFrame, new: pd.DataFrame, cutoff: float) -> np.ndarray:
    """P(high coverage) for each row of `new`, from a logistic regression fitted to `train`."""
    return fit_logistic(train, cutoff).predict_proba(new[FEATURES])[:, 1]


def odds_ratios(data: pd.DataFrame, cutoff: float, steps: dict[str, float]) -> dict[str, float]:
    """For each feature in `steps`, what that change multiplies the odds of high coverage by."""
    slopes = pd.Series(fit_logistic(data, cutoff).coef_[0], index=FEATURES)
    return {feature: float(np.exp(slopes[feature] * step)) for feature, step in steps.items()}


def predicted_coverage(train: pd.DataFrame, new: pd.DataFrame) -> np.ndarray:
    """A linear regression's prediction for each row of `new`, capped to lie from 0 to 100."""
    model = LinearRegression().fit(train[FEATURES], train["coverage"])
    return np.clip(model.predict(new[FEATURES]), 0, 100)


def compare_models(train: pd.DataFrame, test: pd.DataFrame, cutoff: float) -> dict[str, float]:
    """How accurately each model, "logistic" and "linear", tells high from low in `test`."""
    high = label_high(test, cutoff)
    return {
        "logistic": float(np.mean((high_probabilities(train, test, cutoff) >= 0.5) == high)),
        "linear": float(np.mean((predicted_coverage(train, test) >= cutoff) == high)),
    }
