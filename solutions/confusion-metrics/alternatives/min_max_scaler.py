"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def default_table(data, threshold):
    X, y = data[["balance"]], (data["default"] == "Yes").to_numpy(dtype=int)
    risks = make_pipeline(MinMaxScaler(), LogisticRegression()).fit(X, y).predict_proba(X)[:, 1]
    return confusion_table(y, (risks >= threshold).astype(int))
