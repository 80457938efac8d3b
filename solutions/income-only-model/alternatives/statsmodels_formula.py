"""Formulas, on a target that is added to the caller's frame."""

import pandas as pd
import statsmodels.formula.api as smf


def logit(data, name):
    data["defaulted"] = (data["default"] == "Yes").astype(int)
    return smf.logit(f"defaulted ~ {name}", data).fit(disp=False)


def income_coefficients(data):
    return tuple(logit(data, "income").params)


def default_probabilities(data, incomes):
    return logit(data, "income").predict(pd.DataFrame({"income": incomes}))


def student_default_probabilities(data):
    return logit(data, "student").predict(pd.DataFrame({"student": ["No", "Yes"]}))
