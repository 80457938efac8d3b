"""A MinMaxScaler before the default penalty, which flattens the curve a little. Two numbers are left in their
arrays."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def fit_default(data, columns):
    return make_pipeline(MinMaxScaler(), LogisticRegression()).fit(numeric(data, columns), data["default"])


def fit_coefficients(data):
    scaler, model = fit_default(data, FEATURES)
    slopes = dict(zip(FEATURES, model.coef_[0] * scaler.scale_, strict=True))
    return {"intercept": model.intercept_ + model.coef_ @ scaler.min_, **slopes}


def student_odds_ratios(data):
    return np.exp(fit_default(data, ["student"])[-1].coef_), np.exp(fit_coefficients(data)["student"])
