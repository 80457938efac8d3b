"""Your first logistic regression."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def fit_balance(data: pd.DataFrame) -> LogisticRegression:
    """A logistic regression of default on balance."""
    return LogisticRegression().fit(data[["balance"]], data["default"] == "Yes")


def as_column(values: list[float]) -> np.ndarray:
    """A table with one row per value and one column: [5, 7] gives [[5], [7]]."""
    return np.array(values).reshape(-1, 1)


def balance_coefficients(data: pd.DataFrame) -> tuple[float, float]:
    """(intercept, slope per dollar) for the log-odds of default, from balance alone."""
    model = fit_balance(data)
    return float(model.intercept_[0]), float(model.coef_[0, 0])


def probability_by_hand(intercept: float, slope: float, balance: float) -> float:
    """The probability of default that these coefficients give at this balance."""
    z = intercept + slope * balance
    return 1 / (1 + math.exp(-z))


def default_probabilities(data: pd.DataFrame, balances: list[float]) -> np.ndarray:
    """The fitted probability of default at each balance."""
    return fit_balance(data).predict_proba(pd.DataFrame({"balance": balances}))[:, 1]


def risk_bands(probabilities: list[float]) -> list[str]:
    """A label for each probability: "low" below 0.1, "medium" below 0.5, and otherwise "high"."""
    return ["high" if p >= 0.5 else "medium" if p >= 0.1 else "low" for p in probabilities]


def plot_s_curve(data: pd.DataFrame) -> None:
    """Draw the fitted probability against balance, through 20 or more points. Label both axes."""
    grid = np.linspace(data["balance"].min(), data["balance"].max(), 200).tolist()
    _, axes = plt.subplots()
    axes.plot(grid, default_probabilities(data, grid))
    axes.set(xlabel="Balance ($)", ylabel="Probability of default")
