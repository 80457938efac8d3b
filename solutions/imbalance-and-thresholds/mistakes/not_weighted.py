"""These are the precision and recall of the ordinary model, which misses most defaults. Ask for balanced
class weights when you build it.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score


def balanced_precision_recall(data):
    defaulted = data["default"] == "Yes"
    predicted = LogisticRegression().fit(data[["balance"]], defaulted).predict(data[["balance"]])
    return precision_score(defaulted, predicted), recall_score(defaulted, predicted)
