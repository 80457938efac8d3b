"""The two counts are the wrong way round. A type I error is the false alarm (predicted 1, actually 0), and
it comes first.
"""


def error_counts(actual, predicted):
    return (actual > predicted).sum(), (actual < predicted).sum()
