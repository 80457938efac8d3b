"""This multiplies the log-odds by the factor, which raises the odds to a power. Multiply the odds themselves, or add
the logarithm of the factor to the log-odds."""


def scale_odds(p, factor):
    return log_odds_to_probability(probability_to_log_odds(p) * factor)
