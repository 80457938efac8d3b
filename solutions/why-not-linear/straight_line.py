"""Why not a straight line?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd


def fit_line(x: Sequence[float], y: Sequence[float]) -> tuple[float, float]:
    """(intercept, slope) of the least-squares line."""
    slope, intercept = np.polyfit(x, y, deg=1)
    return float(intercept), float(slope)


def cutoff(x: Sequence[float], y: Sequence[float]) -> float:
    """The x at which the least-squares line reaches 0.5."""
    intercept, slope = fit_line(x, y)
    return (0.5 - intercept) / slope


def line_coefficients(data: pd.DataFrame) -> tuple[float, float]:
    """(intercept, slope) of the least-squares line for default (1 for "Yes") on balance."""
    return fit_line(data["balance"], (data["default"] == "Yes").astype(int))


def line_predictions(data: pd.DataFrame, balances: list[float]) -> list[float]:
    """That line's prediction at each balance, even where it is below 0 or above 1."""
    intercept, slope = line_coefficients(data)
    return [intercept + slope * balance for balance in balances]


def count_impossible(predictions: list[float]) -> tuple[int, int]:
    """How many predictions are (below 0, above 1). Exactly 0 or 1 does not count."""
    return sum(p < 0 for p in predictions), sum(p > 1 for p in predictions)


def cutoff_shift(balances: list[float], defaulted: list[int], far_balance: float) -> float:
    """How far a new defaulter at far_balance moves the balance at which the line reaches 0.5."""
    return cutoff([*balances, far_balance], [*defaulted, 1]) - cutoff(balances, defaulted)
