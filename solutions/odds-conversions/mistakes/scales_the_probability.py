"""This comes to the probability times the factor, but the factor applies to the odds. Convert to odds, scale
those, and convert back with the new odds both above and below the line: the answer then stays between 0 and 1."""


def scale_odds(p, factor):
    return p * factor
