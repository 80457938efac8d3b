"""This models the chance of NOT defaulting. Column 0 of predict_proba belongs to "No", and a statsmodels
formula on a text target models "No" too. Make the target 1 for "Yes", and take column 1."""

from sklearn.linear_model import LogisticRegression


def fit_default(data, columns):
    model = LogisticRegression(C=1e6, solver="newton-cholesky")
    return model.fit(numeric(data, columns), data["default"] == "No")
