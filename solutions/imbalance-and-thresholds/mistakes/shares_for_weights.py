"""These are the shares of the classes, which would favour the common class even more. A weight must grow as
its class gets rarer.
"""


def balanced_weights(actual):
    return {0: 1 - actual.mean(), 1: actual.mean()}
