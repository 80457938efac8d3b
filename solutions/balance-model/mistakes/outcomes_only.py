"""This shows what happened to each customer, 0 or 1, but not the model. Draw the fitted
probability over a range of balances as well."""

import matplotlib.pyplot as plt


def plot_s_curve(data):
    plt.scatter(data["balance"], data["default"] == "Yes")
    plt.xlabel("Balance")
    plt.ylabel("Default")
