"""The factor is applied to `p` itself, and the product is then read as odds. Turn `p` into odds first."""


def scale_odds(p, factor):
    return odds_to_probability(p * factor)
