"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def leaving_probabilities(history, current):
    model = make_pipeline(MinMaxScaler(), LogisticRegression()).fit(encode(history), history["renewed"])
    return model.predict_proba(encode(current))[:, 0]
