"""SciPy has both log-odds conversions built in, and returns NumPy numbers."""

import math

from scipy.special import expit, logit


def probability_to_log_odds(p):
    if p < 0 or p > 1:
        raise ValueError("not a probability")
    return logit(p)


def log_odds_to_probability(z):
    return expit(z)


def scale_odds(p, factor):
    return expit(probability_to_log_odds(p) + math.log(factor))
