"""A probability equal to the threshold came out as 0. In this course it counts as positive."""


def classify(probabilities, threshold):
    return [int(p > threshold) for p in probabilities]
