"""These are the shares of customers flagged: a mean of classes, such as scikit-learn's predict gives. Average
the probabilities of default.
"""

from sklearn.linear_model import LogisticRegression


def mean_probabilities(data):
    X, y = data[["balance"]], data["default"] == "Yes"
    return [LogisticRegression(class_weight=weights).fit(X, y).predict(X).mean() for weights in (None, "balanced")]
