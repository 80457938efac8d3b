"""The textbook's way: ISLP's ModelSpec and a binomial GLM."""

import statsmodels.api as sm
from ISLP.models import ModelSpec


def balance_coefficients(data):
    design = ModelSpec(["balance"]).fit_transform(data)
    return tuple(sm.GLM(data["default"] == "Yes", design, family=sm.families.Binomial()).fit().params)


def default_probabilities(data, balances):
    intercept, slope = balance_coefficients(data)
    return [probability_by_hand(intercept, slope, balance) for balance in balances]
