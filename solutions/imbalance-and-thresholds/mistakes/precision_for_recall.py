"""Precision and recall have changed places. Return the precision first. If you use scikit-learn's metrics, they
take the truth before the prediction.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score


def balanced_precision_recall(data):
    defaulted = data["default"] == "Yes"
    model = LogisticRegression(class_weight="balanced").fit(data[["balance"]], defaulted)
    predicted = model.predict(data[["balance"]])
    return precision_score(predicted, defaulted), recall_score(predicted, defaulted)
