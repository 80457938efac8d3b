"""The line stops short of (0, 0). That point needs a threshold above all the scores, where nothing is flagged."""

import matplotlib.pyplot as plt


def plot_roc(actual, scores):
    plt.plot(*roc_points(actual, scores, sorted(set(scores))))
    plt.xlabel("False positive rate")
    plt.ylabel("True positive rate")
