"""A scaler and liblinear, pd.cut for the bands, and a curve of dots over the customers themselves."""

import matplotlib.pyplot as plt
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def fit_balance(data):
    steps = make_pipeline(StandardScaler(), LogisticRegression(solver="liblinear"))
    return steps.fit(data[["balance"]], data["default"])


def as_column(values):
    return pd.DataFrame({"balance": values})


def balance_coefficients(data):
    scaler, model = fit_balance(data)
    slope = model.coef_[0, 0] / scaler.scale_[0]
    return model.intercept_[0] - slope * scaler.mean_[0], slope


def risk_bands(probabilities):
    return pd.cut(probabilities, [0, 0.1, 0.5, 2], right=False, labels=["low", "medium", "high"])


def plot_s_curve(data):
    plt.scatter(data["balance"], data["default"] == "Yes", marker="|")
    plt.scatter(data["balance"], default_probabilities(data, data["balance"]))
    plt.xlabel("owed")
    plt.ylabel("risk")
