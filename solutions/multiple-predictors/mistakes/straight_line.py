"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

import numpy as np
from sklearn.linear_model import LinearRegression


def fit_line(data, columns):
    return LinearRegression().fit(numeric(data, columns), data["default"] == "Yes")


def fit_coefficients(data):
    line = fit_line(data, FEATURES)
    return {"intercept": line.intercept_, **dict(zip(FEATURES, line.coef_, strict=True))}


def student_odds_ratios(data):
    return np.exp([fit_line(data, ["student"]).coef_[0], fit_coefficients(data)["student"]])


def compare_models(data, customers):
    return [fit_line(data, columns).predict(numeric(customers, columns)) for columns in (["balance"], FEATURES)]
