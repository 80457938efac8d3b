"""These are predicted labels, not probabilities: scikit-learn's predict names each customer's
likelier outcome. Ask for predict_proba instead."""

import pandas as pd


def default_probabilities(data, incomes):
    said_yes = fit_default(data, data[["income"]]).predict(pd.DataFrame({"income": incomes}))
    return ["Yes" if yes else "No" for yes in said_yes]


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    said_yes = model.predict(pd.DataFrame({"student": [False, True]}))
    return ["Yes" if yes else "No" for yes in said_yes]
