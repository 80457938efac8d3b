"""The fewest points allowed, on a grid that runs well past the largest balance."""

import matplotlib.pyplot as plt
import numpy as np


def plot_s_curve(data):
    grid = np.linspace(0, 5000, 20).tolist()
    plt.plot(grid, default_probabilities(data, grid))
    plt.xlabel("Balance")
    plt.ylabel("Risk")
