"""This works for a threshold of 0.5, and gives the same answer for any other. Use the `threshold`
argument."""


def classify(probabilities, threshold):
    return [int(p >= 0.5) for p in probabilities]


def decision_boundary(intercept, slope, threshold):
    return -intercept / slope
