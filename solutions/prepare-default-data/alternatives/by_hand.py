"""Masks and maps, which change the caller's frame and leave categorical columns."""


def class_shares(data):
    share = (data["default"] == "Yes").mean()
    return {"Yes": share, "No": 1 - share}


def means_by_outcome(data, column):
    defaulted = data["default"] == "Yes"
    return [data[column][~defaulted].mean(), data[column][defaulted].mean()]


def make_target(data):
    return data["default"].map({"No": 0, "Yes": 1})


def make_features(data):
    data["student_Yes"] = data["student"].map({"No": 0, "Yes": 1})
    return data[["student_Yes", "income", "balance"]]
