"""The thresholds are in no order, so the line jumps about between the points of the curve. Sort them first."""

import matplotlib.pyplot as plt


def plot_roc(actual, scores):
    plt.plot(*roc_points(actual, scores, [2, *scores]))
    plt.xlabel("False positive rate")
    plt.ylabel("True positive rate")
