"""liblinear is sound once the feature is standardised, and so is comparing coefficients."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def pipeline(data, name):
    steps = make_pipeline(StandardScaler(), LogisticRegression(solver="liblinear"))
    return steps.fit(data[[name]].to_numpy(), data["default"])


def income_coefficients(data):
    scaler, model = pipeline(data, "income")
    slope = model.coef_[0, 0] / scaler.scale_[0]
    return model.intercept_[0] - slope * scaler.mean_[0], slope


def default_probabilities(data, incomes):
    return pipeline(data, "income").predict_proba(np.array(incomes).reshape(-1, 1))[:, 1]


def stronger_predictor(data):
    return max(["balance", "income"], key=lambda name: abs(pipeline(data, name)[-1].coef_[0, 0]))
