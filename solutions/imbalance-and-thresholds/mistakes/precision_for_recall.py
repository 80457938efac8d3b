"""Precision and recall have changed places. Either the pair is returned the wrong way round, or the truth and the
prediction are swapped: scikit-learn's metrics take the truth first.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score


def balanced_precision_recall(data):
    defaulted = data["default"] == "Yes"
    model = LogisticRegression(class_weight="balanced").fit(data[["balance"]], defaulted)
    predicted = model.predict(data[["balance"]])
    return precision_score(predicted, defaulted), recall_score(predicted, defaulted)
