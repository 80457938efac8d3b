"""Series in place of the dict and the pair, and True and False in place of 1 and 0."""

import pandas as pd


def class_shares(data):
    return data["default"].value_counts() / len(data)


def means_by_outcome(data, column):
    return data.groupby("default", observed=True)[column].mean()


def make_target(data):
    return data["default"].to_numpy() == "Yes"


def make_features(data):
    return pd.get_dummies(data[["student", "balance", "income"]], drop_first=True)
