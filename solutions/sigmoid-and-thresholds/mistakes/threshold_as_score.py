"""This sets the score equal to the threshold, but the score is log-odds and the threshold is a probability.
Convert the threshold to log-odds first."""


def decision_boundary(intercept, slope, threshold):
    return (threshold - intercept) / slope
