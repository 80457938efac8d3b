"""This is the chance of NOT defaulting. The target must be 1 for "Yes". If you use predict_proba, that is then
column 1. If you use a formula, do not leave the target as text: statsmodels would model "No".
"""

from sklearn.linear_model import LogisticRegression


def fit_default(data, columns):
    model = LogisticRegression(C=1e6, solver="newton-cholesky")
    return model.fit(numeric(data, columns), data["default"] == "No")
