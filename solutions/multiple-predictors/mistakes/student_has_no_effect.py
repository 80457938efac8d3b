"""The second odds ratio is 1, so its exponent is about 0. Check three things. Is that the whole coefficient of
`student`, for a change of 1, and not that of a dollar column? Does the column still hold both 0 and 1 (comparing it
with "Yes" a second time leaves only zeros)? And is the solver the default one?"""

import numpy as np


def student_odds_ratios(data):
    return np.exp([fit_default(data, ["student"]).coef_[0, 0], fit_coefficients(data)["income"]])
