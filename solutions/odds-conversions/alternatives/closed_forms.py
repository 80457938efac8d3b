"""Other algebra for the same conversions."""

import math


def odds_to_probability(odds):
    if odds < 0:
        raise ValueError("negative odds")
    return 1 - 1 / (1 + odds)


def log_odds_to_probability(z):
    return (1 + math.tanh(z / 2)) / 2


def scale_odds(p, factor):
    if p < 0 or p > 1:
        raise ValueError("not a probability")
    return p * factor / (1 - p + p * factor)
