"""The textbook's way: ISLP's ModelSpec and a binomial GLM."""

import pandas as pd
import statsmodels.api as sm
from ISLP.models import ModelSpec


def glm(data, name):
    design = ModelSpec([name]).fit(data)
    model = sm.GLM(data["default"] == "Yes", design.transform(data), family=sm.families.Binomial())
    return design, model.fit()


def income_coefficients(data):
    _, fitted = glm(data, "income")
    return fitted.params["intercept"], fitted.params["income"]


def default_probabilities(data, incomes):
    design, fitted = glm(data, "income")
    return fitted.predict(design.transform(pd.DataFrame({"income": incomes})))


def student_default_probabilities(data):
    _, fitted = glm(data, "student")
    return fitted.predict([[1, 0], [1, 1]])
