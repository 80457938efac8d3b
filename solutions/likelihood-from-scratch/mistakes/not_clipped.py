"""The logarithm of 0 is minus infinity, so a probability of exactly 0 or 1 ruins the loss. Keep the
probabilities a tiny margin inside both ends before you take logs.
"""

import numpy as np


def mean_log_loss(y, probabilities):
    return -np.mean(y * np.log(probabilities) + (1 - y) * np.log(1 - probabilities))
