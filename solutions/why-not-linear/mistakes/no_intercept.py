"""This line is forced through zero, as it has no intercept. statsmodels' OLS adds none by itself: use
sm.add_constant on the balances."""

import numpy as np


def fit_line(x, y):
    return 0.0, np.dot(x, y) / np.dot(x, x)
