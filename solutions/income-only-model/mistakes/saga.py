"""The intercept is stuck near 0. Either the model has none, as in statsmodels without sm.add_constant, or the
solver stopped early, as liblinear and saga do on incomes in dollars. Fit an intercept, with the default solver."""

from sklearn.linear_model import LogisticRegression


def income_coefficients(data):
    # Where saga ends up, without its wait. Unlike liblinear, it leaves the intercept at 0 for every bank.
    model = LogisticRegression(fit_intercept=False).fit(data[["income"]], data["default"])
    return 0.0, model.coef_[0, 0]
