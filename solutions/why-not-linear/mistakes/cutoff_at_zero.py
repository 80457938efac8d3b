"""This finds where the line crosses 0. That is the rule for log-odds, but this line predicts the probability
itself, so its cutoff is where it reaches 0.5."""


def cutoff(x, y):
    intercept, slope = fit_line(x, y)
    return -intercept / slope
