"""The logarithm links log-odds with the odds, not with the probability, so a step is missing. Go by way
of the odds in both directions."""

import math


def probability_to_log_odds(p):
    return math.log(p)


def log_odds_to_probability(z):
    return math.exp(z)
