"""The gradient has the wrong sign, so every step climbs the loss. The error in the formula is the
probability minus the outcome, and a step goes against the gradient.
"""

import numpy as np


def loss_gradient(X, y, weights):
    return (y - 1 / (1 + np.exp(-X @ weights))) @ X / len(y)
