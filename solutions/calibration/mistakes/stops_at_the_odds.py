"""These are the corrected odds, which can be above 1. Convert them back to probabilities."""


def undo_weights(probabilities, positive_share):
    return probabilities / (1 - probabilities) * positive_share / (1 - positive_share)
