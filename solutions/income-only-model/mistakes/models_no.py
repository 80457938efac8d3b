"""This models the chance of NOT defaulting. Column 0 of predict_proba belongs to "No", and a statsmodels
formula on a text target models "No" too. Make the target 1 for "Yes", and take column 1."""

import pandas as pd


def income_coefficients(data):
    model = fit_default(data, data[["income"]])
    return -model.intercept_[0], -model.coef_[0, 0]


def default_probabilities(data, incomes):
    return fit_default(data, data[["income"]]).predict_proba(pd.DataFrame({"income": incomes}))[:, 0]


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return model.predict_proba(pd.DataFrame({"student": [False, True]}))[:, 0]
