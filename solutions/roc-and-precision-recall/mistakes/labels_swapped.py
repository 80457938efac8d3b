"""The points are right, but each axis has the other's label. The x label names what goes across: the false
positive rate."""

import matplotlib.pyplot as plt
from sklearn.metrics import roc_curve


def plot_roc(actual, scores):
    plt.plot(*roc_curve(actual, scores)[:2])
    plt.xlabel("True positive rate")
    plt.ylabel("False positive rate")
