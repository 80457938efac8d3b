"""This is R², a measure for regression, which can even be negative. Accuracy is the share of predictions that
equal the truth: use `accuracy_score`, not `r2_score`."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def holdout_score(train, test, features):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(encode(train, features), train["default"] == "Yes")
    return r2_score(test["default"] == "Yes", model.predict(encode(test, features)))
