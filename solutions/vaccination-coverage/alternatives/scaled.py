"""True and False as labels, and a scaled pipeline whose slopes are turned back into the features' units."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FEATURES = ["spending", "literacy", "rural"]


def label_high(data, cutoff):
    return [rate >= cutoff for rate in data["coverage"]]


def fit_logistic(data, cutoff):
    return make_pipeline(StandardScaler(), LogisticRegression()).fit(data[FEATURES], label_high(data, cutoff))


def odds_ratios(data, cutoff, steps):
    scaler, model = fit_logistic(data, cutoff)
    slopes = model.coef_[0] / scaler.scale_
    return {name: np.exp(slopes[FEATURES.index(name)] * step) for name, step in steps.items()}
