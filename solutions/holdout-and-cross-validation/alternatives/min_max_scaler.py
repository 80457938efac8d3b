"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def holdout_score(train, test, features):
    model = make_pipeline(MinMaxScaler(), LogisticRegression()).fit(encode(train, features), train["default"])
    return model.score(encode(test, features), test["default"])
