"""Your first logistic regression.

To try your functions:  from course_data import load_default
Fit on all the rows of the `data` argument, with "Yes" as the positive class.
"""

import numpy as np
import pandas as pd


def as_column(values: list[float]) -> np.ndarray:
    """A table with one row per value and one column: [5, 7] gives [[5], [7]]."""
    # TODO
    raise NotImplementedError


def balance_coefficients(data: pd.DataFrame) -> tuple[float, float]:
    """(intercept, slope per dollar) for the log-odds of default, from balance alone."""
    # TODO
    raise NotImplementedError


def probability_by_hand(intercept: float, slope: float, balance: float) -> float:
    """The probability of default that these coefficients give at this balance."""
    # TODO
    raise NotImplementedError


def default_probabilities(data: pd.DataFrame, balances: list[float]) -> np.ndarray:
    """The fitted probability of default at each balance."""
    # TODO
    raise NotImplementedError


def risk_bands(probabilities: list[float]) -> list[str]:
    """A label for each probability: "low" below 0.1, "medium" below 0.5, and otherwise "high"."""
    # TODO
    raise NotImplementedError


def plot_s_curve(data: pd.DataFrame) -> None:
    """Draw the fitted probability against balance, through 20 or more points. Label both axes."""
    # TODO
    raise NotImplementedError
