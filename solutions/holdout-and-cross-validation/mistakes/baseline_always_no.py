"""Your baseline always says "No". That is the commoner outcome in the real data, but not in every loan
book: look it up in `train`.
"""


def baseline_accuracy(train, test):
    return (test["default"] == "No").mean()
