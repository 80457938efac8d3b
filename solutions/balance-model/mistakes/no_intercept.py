"""The intercept is stuck near 0. The solvers sag and saga stop early on unscaled dollars, so use the
default one. In statsmodels, add the intercept yourself with sm.add_constant."""

from sklearn.linear_model import LogisticRegression


def fit_balance(data):
    return LogisticRegression(fit_intercept=False).fit(data[["balance"]], data["default"] == "Yes")
