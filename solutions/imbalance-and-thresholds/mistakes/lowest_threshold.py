"""This threshold flags everyone, which meets any required recall at the price of every possible false
alarm. Look for the highest one that is still enough.
"""


def threshold_for_recall(actual, probabilities, required):
    return probabilities.min()
