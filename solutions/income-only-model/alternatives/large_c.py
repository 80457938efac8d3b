"""A penalty too weak to matter, on 0/1 labels."""

from sklearn.linear_model import LogisticRegression


def fit_default(data, features):
    return LogisticRegression(C=1e6, max_iter=1000).fit(features, (data["default"] == "Yes").astype(int))
