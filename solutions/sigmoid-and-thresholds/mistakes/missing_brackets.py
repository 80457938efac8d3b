"""These values are all above 1, because Python divides before it adds. Put brackets round the whole
denominator."""

import math


def sigmoid(scores):
    return [1 / 1 + math.exp(-z) for z in scores]
