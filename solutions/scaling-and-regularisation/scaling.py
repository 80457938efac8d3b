"""Scaling, regularisation and convergence."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def standardise(train: pd.DataFrame, new: pd.DataFrame) -> np.ndarray:
    """`new`, standardised with the means and standard deviations (ddof=0) of `train`."""
    return StandardScaler().fit(train).transform(new)


def scaled_coefficients(X: pd.DataFrame, y: np.ndarray, C: float) -> np.ndarray:
    """One coefficient per column, from a scaler followed by a logistic regression with this C."""
    pipeline = make_pipeline(StandardScaler(), LogisticRegression(C=C)).fit(X, y)
    return pipeline[-1].coef_[0]


def converges(X: pd.DataFrame, y: np.ndarray, max_iter: int) -> bool:
    """Whether the default solver needs fewer than `max_iter` iterations on X as it is."""
    model = LogisticRegression(max_iter=max_iter).fit(X, y)
    return bool(model.n_iter_[0] < max_iter)


def is_separated(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether all of one class lies strictly below all of the other."""
    negatives, positives = x[y == 0], x[y == 1]
    return bool(negatives.max() < positives.min() or positives.max() < negatives.min())


def slope_path(x: np.ndarray, y: np.ndarray, Cs: list[float]) -> list[float]:
    """The slope on the unscaled `x` for each C."""
    return [LogisticRegression(C=C).fit(x.reshape(-1, 1), y).coef_[0, 0] for C in Cs]
