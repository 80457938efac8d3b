"""Why not a straight line?

To try your functions:  from course_data import load_default
"""

import pandas as pd


def line_coefficients(data: pd.DataFrame) -> tuple[float, float]:
    """(intercept, slope) of the least-squares line for default (1 for "Yes") on balance."""
    # TODO
    raise NotImplementedError


def line_predictions(data: pd.DataFrame, balances: list[float]) -> list[float]:
    """That line's prediction at each balance, even where it is below 0 or above 1."""
    # TODO
    raise NotImplementedError


def count_impossible(predictions: list[float]) -> tuple[int, int]:
    """How many predictions are (below 0, above 1). Exactly 0 or 1 does not count."""
    # TODO
    raise NotImplementedError


def cutoff_shift(balances: list[float], defaulted: list[int], far_balance: float) -> float:
    """How far a new defaulter at far_balance moves the balance at which the line reaches 0.5."""
    # TODO
    raise NotImplementedError
