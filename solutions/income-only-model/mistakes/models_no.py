"""This models the chance of NOT defaulting. Column 0 of predict_proba belongs to "No", and a statsmodels
formula on a text target models "No" too. Make the target 1 for "Yes", and take column 1."""

from sklearn.linear_model import LogisticRegression


def fit_default(data, features):
    return LogisticRegression(solver="newton-cholesky").fit(features, data["default"] == "No")


def stronger_predictor(data):
    correlations = data[["balance", "income"]].corrwith(data["default"] == "Yes")
    return correlations.abs().idxmax()
