"""You add up over the rows where the formula takes their mean, so the answer grows with the size of the
data. Divide by the number of rows.
"""

import numpy as np


def mean_log_loss(y, probabilities):
    return -np.log(np.where(y == 1, probabilities, 1 - probabilities).clip(1e-12)).sum()


def loss_gradient(X, y, weights):
    return (1 / (1 + np.exp(-X @ weights)) - y) @ X
