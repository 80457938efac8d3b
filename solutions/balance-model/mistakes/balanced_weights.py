"""class_weight="balanced" makes the model act as if half of all customers defaulted, so its probabilities
are far too high. Leave it out when you want real probabilities."""

from sklearn.linear_model import LogisticRegression


def fit_balance(data):
    return LogisticRegression(class_weight="balanced").fit(data[["balance"]], data["default"])
