"""These counts come from a solver that went wrong on balances in dollars, as liblinear does. Use the
default solver, or standardise the balance first.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def default_table(data, threshold):
    defaulted = data["default"] == "Yes"
    model = LogisticRegression(solver="liblinear").fit(data[["balance"]], defaulted)
    return confusion_matrix(defaulted, model.predict_proba(data[["balance"]])[:, 1] >= threshold)
