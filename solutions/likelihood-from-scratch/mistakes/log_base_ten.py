"""Your loss is too small by a factor of 2.303, the mark of logarithms to base 10. Log loss uses the natural
logarithm.
"""

import numpy as np


def mean_log_loss(y, probabilities):
    return -np.log10(np.where(y == 1, probabilities, 1 - probabilities).clip(1e-12)).mean()
