"""The second odds ratio is 1, so its exponent is about 0. It should be the whole coefficient of `student`, for
a change of 1. That of a dollar column is about 0, and so is that of a column that holds only zeros (as after
comparing it with "Yes" twice), or one from a solver that stopped early.
"""

import numpy as np


def student_odds_ratios(data):
    return np.exp([fit_default(data, ["student"]).coef_[0, 0], fit_coefficients(data)["income"]])
