"""Standardised features, with the coefficients converted back; the lone odds ratio straight from
the counts."""

import math

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def fit_default(data, columns):
    return make_pipeline(StandardScaler(), LogisticRegression()).fit(numeric(data, columns), data["default"])


def fit_coefficients(data):
    scaler, model = fit_default(data, FEATURES)
    slopes = pd.Series(model.coef_[0] / scaler.scale_, FEATURES)
    return {**slopes, "intercept": model.intercept_[0] - slopes @ scaler.mean_}


def student_odds_ratios(data):
    counts = pd.crosstab(data["student"], data["default"])
    odds = counts["Yes"] / counts["No"]
    return odds["Yes"] / odds["No"], math.exp(fit_coefficients(data)["student"])
