"""You get the table for a threshold of 0.5 whatever is asked. scikit-learn's predict has cut at 0.5 already,
so take the probabilities from predict_proba, and cut those at `threshold`.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def default_table(data, threshold):
    model = LogisticRegression().fit(data[["balance"]], data["default"])
    return confusion_matrix(data["default"], model.predict(data[["balance"]]))
