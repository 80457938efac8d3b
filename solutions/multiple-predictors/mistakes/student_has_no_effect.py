"""The second odds ratio is 1, so the coefficient behind it is about 0. Check three things. Is it the
coefficient of `student`, and not of a dollar column? Does the column still hold both 0 and 1 (comparing it with
"Yes" a second time leaves only zeros)? And is the solver the default one?"""

import numpy as np


def student_odds_ratios(data):
    return np.exp([fit_default(data, ["student"]).coef_[0, 0], fit_coefficients(data)["income"]])
