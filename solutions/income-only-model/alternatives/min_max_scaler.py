"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def fit_default(data, features):
    return make_pipeline(MinMaxScaler(), LogisticRegression()).fit(features, data["default"])


def income_coefficients(data):
    scaler, model = fit_default(data, data[["income"]])
    return model.intercept_[0] + model.coef_[0] @ scaler.min_, model.coef_[0, 0] * scaler.scale_[0]
