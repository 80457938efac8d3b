"""The test rows were standardised with their own means and standard deviations, so the model reads them on
another scale than it learnt. Fit the scaler once, on the training rows, and use `transform` for the rest. A
pipeline does this for you."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def holdout_score(train, test, features):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(encode(train, features)), train["default"])
    return model.score(scaler.fit_transform(encode(test, features)), test["default"])
