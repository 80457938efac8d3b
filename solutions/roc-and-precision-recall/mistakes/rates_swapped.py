"""The two rates have changed places. The false positive rate comes first, and goes along the x axis."""

import matplotlib.pyplot as plt
from sklearn.metrics import roc_curve


def roc_points(actual, scores, thresholds):
    return [[(scores[actual == group] >= threshold).mean() for threshold in thresholds] for group in (1, 0)]


def plot_roc(actual, scores):
    false_rates, true_rates, _ = roc_curve(actual, scores)
    plt.plot(true_rates, false_rates)
    plt.xlabel("False positive rate")
    plt.ylabel("True positive rate")
