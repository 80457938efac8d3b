"""These are the odds ratios for one unit, whatever the step. Multiply each coefficient by its step, and
then take the exponential.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression


def odds_ratios(data, cutoff, steps):
    features = ["spending", "literacy", "rural"]
    slopes = LogisticRegression().fit(data[features], data["coverage"] >= cutoff).coef_[0]
    return {name: np.exp(slopes[features.index(name)]) for name in steps}
