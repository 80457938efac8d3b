"""You get the table for a threshold of 0.5 whatever is asked. Compare the probabilities with `threshold`
itself, and not with 0.5, which is also where scikit-learn's predict cuts.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def default_table(data, threshold):
    model = LogisticRegression().fit(data[["balance"]], data["default"])
    return confusion_matrix(data["default"], model.predict(data[["balance"]]))
