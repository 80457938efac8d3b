"""The factor is added to the odds, but it should multiply them. A factor of 1 must leave `p` as it is."""


def scale_odds(p, factor):
    return odds_to_probability(probability_to_odds(p) + factor)
