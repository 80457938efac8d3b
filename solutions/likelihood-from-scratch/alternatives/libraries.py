"""scikit-learn's log loss, SciPy's sigmoid, and Newton's step as a weighted least squares fit."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss


def mean_log_loss(y, probabilities):
    return log_loss(y, probabilities, labels=[0, 1])


def loss_gradient(X, y, weights):
    return np.mean(X * (expit(X @ weights) - y)[:, None], axis=0)


def newton_step(X, y, weights):
    p = expit(X @ weights)
    root = np.sqrt(p * (1 - p))
    return list(np.linalg.lstsq(X * root[:, None], root * (X @ weights) + (y - p) / root)[0])
