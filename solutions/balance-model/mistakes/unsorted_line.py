"""The line joins the customers in the order of the table, so it runs back and forth. Sort the balances before you
plot, or use an evenly spaced grid."""

import matplotlib.pyplot as plt


def plot_s_curve(data):
    plt.plot(data["balance"], default_probabilities(data, data["balance"].tolist()))
    plt.xlabel("Balance")
    plt.ylabel("Probability of default")
