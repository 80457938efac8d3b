"""The slope and the intercept have changed places. np.polyfit returns the slope first, while this exercise
asks for the intercept first."""

import numpy as np


def fit_line(x, y):
    return tuple(np.polyfit(x, y, 1))
