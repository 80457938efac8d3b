"""scikit-learn's default solver and penalty, on text labels."""

from sklearn.linear_model import LogisticRegression


def fit_default(data, columns):
    return LogisticRegression(max_iter=1000).fit(numeric(data, columns), data["default"])
