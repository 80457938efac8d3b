"""This works in base 10. Log-odds use the natural logarithm, whose base is e (about 2.718), so reach for
math.log and math.exp."""

import math


def probability_to_log_odds(p):
    odds = probability_to_odds(p)
    return -math.inf if odds == 0 else math.log10(odds)


def log_odds_to_probability(z):
    return 1 / (1 + 10 ** min(-z, 300))
