"""These are predicted classes, not probabilities: scikit-learn's predict rounds each customer to the likelier
outcome. Ask for predict_proba instead."""

import pandas as pd


def default_probabilities(data, incomes):
    return fit_default(data, data[["income"]]).predict(pd.DataFrame({"income": incomes})).astype(int)


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return tuple(model.predict(pd.DataFrame({"student": [False, True]})).astype(int))
