"""This is z, the log-odds. One step is left: put it through the sigmoid to get a probability."""


def probability_by_hand(intercept, slope, balance):
    return intercept + slope * balance
