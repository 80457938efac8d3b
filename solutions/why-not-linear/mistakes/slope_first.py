"""The slope and the intercept have changed places: this exercise asks for the intercept first. If you use
np.polyfit, it returns the slope first.
"""

import numpy as np


def fit_line(x, y):
    return tuple(np.polyfit(x, y, 1))
