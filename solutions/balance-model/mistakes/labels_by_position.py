"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "Yes"`."""

from sklearn.linear_model import LogisticRegression


def fit_balance(data):
    return LogisticRegression().fit(data[["balance"]], data["default"].factorize()[0])
