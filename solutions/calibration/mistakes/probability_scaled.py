"""You multiply the probabilities by the real odds. The correction applies to their odds: convert first, and
convert back afterwards.
"""


def undo_weights(probabilities, positive_share):
    return probabilities * positive_share / (1 - positive_share)
