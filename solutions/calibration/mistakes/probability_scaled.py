"""These come to the probabilities times the real odds. The correction applies to their odds: convert first, and
then convert back with the corrected odds both above and below the line.
"""


def undo_weights(probabilities, positive_share):
    return probabilities * positive_share / (1 - positive_share)
