"""You multiply the odds by the share of positives, which is a probability. Turn the share into odds too."""


def undo_weights(probabilities, positive_share):
    odds = probabilities / (1 - probabilities) * positive_share
    return odds / (1 + odds)
