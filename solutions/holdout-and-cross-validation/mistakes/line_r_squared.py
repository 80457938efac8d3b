"""This is R², not accuracy: the `score` of a `LinearRegression` is R². Fit a `LogisticRegression`, whose
`score` is the share of rows that it gets right."""

from sklearn.linear_model import LinearRegression


def holdout_score(train, test, features):
    model = LinearRegression().fit(encode(train, features), train["default"] == "Yes")
    return model.score(encode(test, features), test["default"] == "Yes")
