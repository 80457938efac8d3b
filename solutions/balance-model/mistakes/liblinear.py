"""This curve is too flat, as it is when the solver is liblinear: that solver also shrinks the
intercept, which needs to be large here. Use the default solver."""

from sklearn.linear_model import LogisticRegression


def fit_balance(data):
    return LogisticRegression(solver="liblinear").fit(data[["balance"]], data["default"])
