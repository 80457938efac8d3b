"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MinMaxScaler


def mean_probabilities(data):
    X = MinMaxScaler().fit_transform(data[["balance"]])
    models = [LogisticRegression(class_weight=weights).fit(X, data["default"]) for weights in (None, "balanced")]
    return [model.predict_proba(X)[:, 1].mean() for model in models]
