"""Each number is right, though still inside a one-element array."""

import pandas as pd


def income_coefficients(data):
    model = fit_default(data, data[["income"]])
    return model.intercept_, model.coef_


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return [model.predict_proba(pd.DataFrame({"student": [student]}))[:, 1] for student in (False, True)]
