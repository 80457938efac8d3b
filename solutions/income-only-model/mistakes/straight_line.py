"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

import numpy as np


def income_coefficients(data):
    return np.polyfit(data["income"], data["default"] == "Yes", 1)[::-1]


def default_probabilities(data, incomes):
    return np.polyval(income_coefficients(data)[::-1], np.array(incomes))
