"""You get the table for a threshold of 0.5 whatever is asked. Cut the probabilities at `threshold` itself. If
you use scikit-learn's predict, it has cut at 0.5 already: use predict_proba.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def default_table(data, threshold):
    model = LogisticRegression().fit(data[["balance"]], data["default"])
    return confusion_matrix(data["default"], model.predict(data[["balance"]]))
