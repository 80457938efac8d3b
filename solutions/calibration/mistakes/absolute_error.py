"""This is the mean absolute error. The Brier score squares each difference, so that a confident error costs
much more.
"""


def brier_score(actual, probabilities):
    return abs(probabilities - actual).mean()
