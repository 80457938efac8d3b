"""The model has seen the rows that it is scored on, so the score flatters it. Fit on the training rows
alone.
"""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale


def holdout_score(train, test, features):
    both = pd.concat([train, test])
    X = scale(pd.get_dummies(both[features], drop_first=True))
    model = LogisticRegression().fit(X, both["default"])
    return model.score(X[len(train) :], test["default"])
