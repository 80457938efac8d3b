"""These answers come from a model with no intercept. `sm.Logit` and `sm.OLS` fit none unless you add a
constant column to the features.
"""

import statsmodels.api as sm


def high_probabilities(train, new, cutoff):
    features = ["spending", "literacy", "rural"]
    return sm.Logit(train["coverage"] >= cutoff, train[features]).fit(disp=False).predict(new[features])


def predicted_coverage(train, new):
    features = ["spending", "literacy", "rural"]
    return sm.OLS(train["coverage"], train[features]).fit().predict(new[features]).clip(0, 100)
