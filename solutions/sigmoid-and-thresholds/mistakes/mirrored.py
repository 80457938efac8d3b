"""This S-curve runs downhill: it gives the probability of the other class. Check the sign in the exponent."""

import math


def sigmoid(scores):
    return [1 / (1 + math.exp(z)) for z in scores]
