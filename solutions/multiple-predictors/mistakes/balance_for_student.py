"""The second odds ratio is that of `balance`, for one dollar more. Take the coefficient of `student`: `coef_`
follows the order of the columns that you fitted on.
"""

import numpy as np


def student_odds_ratios(data):
    return np.exp([fit_default(data, ["student"]).coef_[0, 0], fit_coefficients(data)["balance"]])
