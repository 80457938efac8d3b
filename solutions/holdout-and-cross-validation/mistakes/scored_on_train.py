"""This is the accuracy on the training rows, which the model has already seen. Score it on the test rows."""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale


def holdout_score(train, test, features):
    X = scale(pd.get_dummies(train[features], drop_first=True))
    return LogisticRegression().fit(X, train["default"]).score(X, train["default"])
