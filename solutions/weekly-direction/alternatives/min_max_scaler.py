"""A MinMaxScaler before the default penalty, which flattens the curve a little."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def up_probabilities(train, new, features):
    model = make_pipeline(MinMaxScaler(), LogisticRegression()).fit(train[features], train["Direction"])
    return model.predict_proba(new[features])[:, 1]
