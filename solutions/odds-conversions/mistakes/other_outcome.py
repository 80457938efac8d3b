"""This is the probability that the event does not happen. Higher odds or log-odds must give a higher
probability: check what is on top of your fraction, and the sign in the exponent."""

import math


def odds_to_probability(odds):
    if odds < 0:
        raise ValueError(odds)
    return 1 / (1 + odds)


def log_odds_to_probability(z):
    return 1 / (1 + math.exp(min(z, 700)))
