"""This gives the chance of NOT defaulting. Where you fit a model, the target must be 1 for "Yes", which is then
column 1 of predict_proba. Where you write the sigmoid out, its exponent needs a minus.
"""

import math

from sklearn.linear_model import LogisticRegression


def fit_balance(data):
    return LogisticRegression().fit(data[["balance"]], data["default"] == "No")


def probability_by_hand(intercept, slope, balance):
    return 1 / (1 + math.exp(intercept + slope * balance))
