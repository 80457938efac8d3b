"""These are the probabilities times the real odds. The correction applies to their odds: convert first, and
then convert the corrected odds back.
"""


def undo_weights(probabilities, positive_share):
    return probabilities * positive_share / (1 - positive_share)
