"""This comes to the probability times the factor, but the factor applies to the odds. Convert to odds, scale
those, and convert the new odds back: the answer then stays between 0 and 1 by itself."""


def scale_odds(p, factor):
    return p * factor
