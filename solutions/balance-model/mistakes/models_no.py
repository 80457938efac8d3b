"""This gives the chance of NOT defaulting. Make the target 1 for "Yes" and take column 1 of predict_proba; in
the formula, check the sign in the exponent."""

import math

from sklearn.linear_model import LogisticRegression


def fit_balance(data):
    return LogisticRegression().fit(data[["balance"]], data["default"] == "No")


def probability_by_hand(intercept, slope, balance):
    return 1 / (1 + math.exp(intercept + slope * balance))
