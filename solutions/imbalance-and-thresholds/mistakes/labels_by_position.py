"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "Yes"`."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score


def balanced_precision_recall(data):
    X, y = data[["balance"]], data["default"].factorize()[0]
    predicted = LogisticRegression(class_weight="balanced").fit(X, y).predict(X)
    return precision_score(y, predicted), recall_score(y, predicted)
