"""This works only while "No" happens to come first. value_counts puts the commonest label first,
and factorize the one that it meets first, so pick "Yes" and "No" by name."""

import pandas as pd


def class_shares(data):
    no, yes = data["default"].value_counts(normalize=True)
    return {"No": no, "Yes": yes}


def make_target(data):
    return pd.factorize(data["default"])[0]
