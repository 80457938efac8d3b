"""A statsmodels formula, and a coarse curve with a guide line, returned as a Figure."""

import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.formula.api as smf


def logit(data):
    return smf.logit("y ~ balance", data.assign(y=(data["default"] == "Yes").astype(int))).fit(disp=False)


def as_column(values):
    return [[value] for value in values]


def balance_coefficients(data):
    return logit(data).params


def default_probabilities(data, balances):
    return logit(data).predict(pd.DataFrame({"balance": balances}))


def plot_s_curve(data):
    figure, axes = plt.subplots()
    grid = list(range(0, 3001, 150))
    axes.axhline(0.5)
    axes.plot(grid, default_probabilities(data, grid), "o-")
    axes.set(xlabel="balance", ylabel="P")
    return figure
