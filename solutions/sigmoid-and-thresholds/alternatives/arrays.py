"""NumPy and SciPy, with True and False for the classes."""

import numpy as np
from scipy.special import expit, logit


def linear_scores(rows, intercept, weights):
    return intercept + np.array(rows) @ weights


def sigmoid(scores):
    return expit(scores)


def classify(probabilities, threshold):
    return np.array(probabilities) >= threshold


def decision_boundary(intercept, slope, threshold):
    return (logit(threshold) - intercept) / slope
