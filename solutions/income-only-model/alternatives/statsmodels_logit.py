"""statsmodels' Logit, whose answers are Series; predictors compared by likelihood."""

import numpy as np
import statsmodels.api as sm


def logit(data, column):
    return sm.Logit(data["default"] == "Yes", sm.add_constant(column.astype(float))).fit(disp=False)


def income_coefficients(data):
    return logit(data, data["income"]).params


def default_probabilities(data, incomes):
    return logit(data, data["income"]).predict(sm.add_constant(np.array(incomes), has_constant="add"))


def stronger_predictor(data):
    return max(["balance", "income"], key=lambda name: logit(data, data[name]).llf)


def student_default_probabilities(data):
    return logit(data, data["student"] == "Yes").predict([[1, 0], [1, 1]])
