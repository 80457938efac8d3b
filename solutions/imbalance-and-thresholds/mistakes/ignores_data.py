"""The answer is the same for any customers, so the function probably uses a frame or a model from higher up
in your script. Fit and score on the `data` that is passed in.
"""

from course_data import load_default
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score


def balanced_precision_recall(data):
    customers = load_default()
    X, defaulted = customers[["balance"]], customers["default"] == "Yes"
    predicted = LogisticRegression(class_weight="balanced").fit(X, defaulted).predict(X)
    return precision_score(defaulted, predicted), recall_score(defaulted, predicted)
