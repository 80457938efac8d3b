"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def fit_logistic(data, cutoff):
    return make_pipeline(MinMaxScaler(), LogisticRegression()).fit(data[FEATURES], label_high(data, cutoff))


def odds_ratios(data, cutoff, steps):
    scaler, model = fit_logistic(data, cutoff)
    slopes = dict(zip(FEATURES, model.coef_[0] * scaler.scale_, strict=True))
    return {feature: np.exp(slopes[feature] * step) for feature, step in steps.items()}
