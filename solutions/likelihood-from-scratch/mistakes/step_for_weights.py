"""This is the size of the Newton step, not where it lands. Subtract it from the weights."""

import numpy as np


def newton_step(X, y, weights):
    p = 1 / (1 + np.exp(-X @ weights))
    return np.linalg.inv(X.T @ np.diag(p * (1 - p)) @ X) @ X.T @ (p - y)
