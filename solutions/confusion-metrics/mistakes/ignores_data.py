"""The table is the same for any customers, so the function probably uses a frame or a model from higher up
in your script. Fit and count on the `data` that is passed in.
"""

from course_data import load_default
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def default_table(data, threshold):
    customers = load_default()
    defaulted = customers["default"] == "Yes"
    model = LogisticRegression().fit(customers[["balance"]], defaulted)
    return confusion_matrix(defaulted, model.predict_proba(customers[["balance"]])[:, 1] >= threshold)
