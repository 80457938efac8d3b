"""These are one customer's two probabilities: of paying, and of default. `predict_proba` gives a row for each
customer, so take the second column of both rows."""

import pandas as pd


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return tuple(model.predict_proba(pd.DataFrame({"student": [True]}))[0])
