"""Are students riskier?

To try your functions:  from course_data import load_default
Fit on all the rows of the `data` argument, with "Yes" as the positive class.
"""

import numpy as np
import pandas as pd


def fit_coefficients(data: pd.DataFrame) -> dict[str, float]:
    """The "intercept", and the slopes of "balance", "income" (both per dollar) and "student"."""
    # TODO
    raise NotImplementedError


def odds_ratio(coefficient: float, change: float) -> float:
    """What the odds are multiplied by when a feature with this coefficient rises by `change`."""
    # TODO
    raise NotImplementedError


def student_odds_ratios(data: pd.DataFrame) -> tuple[float, float]:
    """The odds ratio for being a student: (from `student` alone, from all three features)."""
    # TODO
    raise NotImplementedError


def extra_balance(data: pd.DataFrame) -> float:
    """The students' mean balance minus the non-students' mean balance."""
    # TODO
    raise NotImplementedError


def compare_models(data: pd.DataFrame, customers: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each customer's probability of default: (from balance alone, from all three features)."""
    # TODO
    raise NotImplementedError
