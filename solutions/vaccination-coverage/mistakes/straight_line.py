"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

import numpy as np
from sklearn.linear_model import LinearRegression


def fit_line(data, cutoff):
    return LinearRegression().fit(data[FEATURES], label_high(data, cutoff))


def high_probabilities(train, new, cutoff):
    return fit_line(train, cutoff).predict(new[FEATURES])


def odds_ratios(data, cutoff, steps):
    slopes = dict(zip(FEATURES, fit_line(data, cutoff).coef_, strict=True))
    return {feature: np.exp(slopes[feature] * step) for feature, step in steps.items()}
