"""The points are right, but each axis has the other's label. The x label names what goes across: the
balance."""

import matplotlib.pyplot as plt
import numpy as np


def plot_s_curve(data):
    grid = np.linspace(data["balance"].min(), data["balance"].max(), 200).tolist()
    plt.plot(grid, default_probabilities(data, grid))
    plt.xlabel("P(default | balance)")
    plt.ylabel("Balance ($)")
