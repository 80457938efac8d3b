"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def balanced_precision_recall(data):
    X, y = data[["balance"]], data["default"] == "Yes"
    predicted = make_pipeline(MinMaxScaler(), LogisticRegression(class_weight="balanced")).fit(X, y).predict(X)
    return precision_score(y, predicted), recall_score(y, predicted)
