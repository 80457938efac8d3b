"""These are the new odds, and they are right. One step is left: turn them back into a probability."""


def scale_odds(p, factor):
    return probability_to_odds(p) * factor
