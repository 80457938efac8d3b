"""The points are right, but each axis has the other's label. The x label names what goes across: the predicted
probability."""

import matplotlib.pyplot as plt


def plot_reliability(actual, probabilities, bins):
    table = reliability_table(actual, probabilities, bins)
    plt.plot(table["predicted"], table["observed"])
    plt.xlabel("Observed share")
    plt.ylabel("Predicted probability")
