"""Your coefficients are per standard deviation, but the steps are in the features' own units. Divide each
coefficient by its column's standard deviation, or fit without scaling.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale


def odds_ratios(data, cutoff, steps):
    features = ["spending", "literacy", "rural"]
    slopes = LogisticRegression().fit(scale(data[features]), data["coverage"] >= cutoff).coef_[0]
    return {name: np.exp(slopes[features.index(name)] * step) for name, step in steps.items()}
