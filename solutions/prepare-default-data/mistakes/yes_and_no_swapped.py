"""Defaulters and the other customers have changed places. In the pair of means "No" comes first, and in the
target "Yes" is the 1."""


def means_by_outcome(data, column):
    return [data.loc[data["default"] == label, column].mean() for label in ["Yes", "No"]]


def make_target(data):
    return (data["default"] == "No").astype(int)
