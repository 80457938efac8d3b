"""A probability outside 0..1, or negative odds, went through the formula and came out as a number that
means nothing. Check the input first, and raise ValueError when it is impossible."""

import math


def probability_to_odds(p):
    return math.inf if p == 1 else p / (1 - p)


def odds_to_probability(odds):
    return 1.0 if odds == math.inf else odds / (1 + odds)
