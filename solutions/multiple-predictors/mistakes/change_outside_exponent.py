"""This multiplies the one-unit odds ratio by the change, but odds ratios compound, as interest does. The
change belongs inside the exponent."""

import math


def odds_ratio(coefficient, change):
    return math.exp(coefficient) * change
