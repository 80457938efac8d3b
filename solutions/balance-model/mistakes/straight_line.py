"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

import numpy as np


def balance_coefficients(data):
    return np.polyfit(data["balance"], data["default"] == "Yes", 1)[::-1]


def default_probabilities(data, balances):
    return np.polyval(balance_coefficients(data)[::-1], balances)
