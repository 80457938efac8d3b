"""All thresholds at once in NumPy, and a curve drawn from a grid of them."""

import matplotlib.pyplot as plt
import numpy as np


def roc_points(actual, scores, thresholds):
    flagged = scores[:, None] >= np.array(thresholds)
    return np.array([flagged[actual == 0].mean(axis=0), flagged[actual == 1].mean(axis=0)])


def plot_roc(actual, scores):
    plt.plot([0, 1], [0, 1], ":")
    plt.plot(*roc_points(actual, scores, np.linspace(0, 1, 100)), marker=".")
    plt.xlabel("1 - specificity")
    plt.ylabel("sensitivity")
    plt.show()
