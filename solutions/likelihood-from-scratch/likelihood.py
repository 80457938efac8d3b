"""Logistic regression from scratch. The first column of X is all ones."""

import numpy as np

MARGIN = 1e-12


def predict(X: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-X @ weights))


def mean_log_loss(y: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean log loss, which stays finite for probabilities of exactly 0 and 1."""
    p = np.clip(probabilities, MARGIN, 1 - MARGIN)
    return float(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))


def loss_gradient(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The slope of the mean log loss along each weight."""
    return X.T @ (predict(X, weights) - y) / len(y)


def gradient_descent(X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """The weights after exactly `steps` steps downhill, starting from zeros."""
    weights = np.zeros(X.shape[1])
    for _ in range(steps):
        weights = weights - rate * loss_gradient(X, y, weights)
    return weights


def newton_step(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weights after one step of Newton's method."""
    p = predict(X, weights)
    curvature = (X.T * p * (1 - p)) @ X / len(y)
    return weights - np.linalg.solve(curvature, loss_gradient(X, y, weights))
