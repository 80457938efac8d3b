"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "Yes"`."""

from sklearn.linear_model import LogisticRegression


def mean_probabilities(data):
    X, y = data[["balance"]], data["default"].factorize()[0]
    models = [LogisticRegression(class_weight=weights).fit(X, y) for weights in (None, "balanced")]
    return [model.predict_proba(X)[:, 1].mean() for model in models]
