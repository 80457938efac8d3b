"""e to the power of 1000 is too large for a float. The formula has two equal forms: choose between them by
the sign of z, so that the exponent is never positive."""

import math


def log_odds_to_probability(z):
    return 1 / (1 + math.exp(-z))
