"""Scaling, regularisation and convergence."""

import numpy as np
import pandas as pd


def standardise(train: pd.DataFrame, new: pd.DataFrame) -> np.ndarray:
    """`new`, standardised with the means and standard deviations (ddof=0) of `train`."""
    # TODO: learn the scale from one frame and apply it to the other.
    raise NotImplementedError


def scaled_coefficients(X: pd.DataFrame, y: np.ndarray, C: float) -> np.ndarray:
    """One coefficient per column, from a scaler followed by a logistic regression with this C."""
    # TODO: fit the pipeline and read its last step.
    raise NotImplementedError


def converges(X: pd.DataFrame, y: np.ndarray, max_iter: int) -> bool:
    """Whether the default solver needs fewer than `max_iter` iterations on X as it is."""
    # TODO: fit, and see how many iterations were used.
    raise NotImplementedError


def is_separated(x: np.ndarray, y: np.ndarray) -> bool:
    """Whether all of one class lies strictly below all of the other."""
    # TODO: compare the ends of the two groups.
    raise NotImplementedError


def slope_path(x: np.ndarray, y: np.ndarray, Cs: list[float]) -> list[float]:
    """The slope on the unscaled `x` for each C."""
    # TODO: fit once for each C.
    raise NotImplementedError
