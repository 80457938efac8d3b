"""This also counts predictions of exactly 0 and 1. Those are valid probabilities, so use strict
comparisons."""


def count_impossible(predictions):
    return sum(p <= 0 for p in predictions), sum(p >= 1 for p in predictions)
