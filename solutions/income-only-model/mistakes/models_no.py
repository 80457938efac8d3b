"""This is the chance of NOT defaulting. The target must be 1 for "Yes". If you use predict_proba, that is then
column 1. If you use a formula, do not leave the target as text: statsmodels would model "No".
"""

import pandas as pd


def income_coefficients(data):
    model = fit_default(data, data[["income"]])
    return -model.intercept_[0], -model.coef_[0, 0]


def default_probabilities(data, incomes):
    return fit_default(data, data[["income"]]).predict_proba(pd.DataFrame({"income": incomes}))[:, 0]


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return model.predict_proba(pd.DataFrame({"student": [False, True]}))[:, 0]
