"""This was fitted on only some of the customers. There is no test set in this exercise, so leave out
train_test_split and fit on all of `data`."""

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split


def fit_default(data, features):
    kept, _, target, _ = train_test_split(features, data["default"] == "Yes", test_size=0.3, random_state=42)
    return LogisticRegression(solver="newton-cholesky").fit(kept, target)
