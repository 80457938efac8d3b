"""Logistic regression from scratch. The first column of X is all ones."""

import numpy as np


def mean_log_loss(y: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean log loss, which stays finite for probabilities of exactly 0 and 1."""
    # TODO: clip the probabilities, then apply the formula.
    raise NotImplementedError


def loss_gradient(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The slope of the mean log loss along each weight."""
    # TODO: get the probabilities, then apply the formula.
    raise NotImplementedError


def gradient_descent(X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """The weights after exactly `steps` steps downhill, starting from zeros."""
    # TODO: step against the gradient, again and again.
    raise NotImplementedError


def newton_step(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weights after one step of Newton's method."""
    # TODO: work out the curvature H, and use it to scale the step.
    raise NotImplementedError
