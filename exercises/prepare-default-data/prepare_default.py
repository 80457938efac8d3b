"""Prepare the Default data.

To try your functions:  from course_data import load_default
"""

import pandas as pd


def class_shares(data: pd.DataFrame) -> dict[str, float]:
    """The fraction of customers with each value of `default`, under the keys "No" and "Yes"."""
    # TODO
    raise NotImplementedError


def means_by_outcome(data: pd.DataFrame, column: str) -> tuple[float, float]:
    """The mean of `column` for (customers who did not default, customers who did)."""
    # TODO
    raise NotImplementedError


def make_target(data: pd.DataFrame) -> pd.Series:
    """1 for each customer who defaulted, and 0 for the others."""
    # TODO
    raise NotImplementedError


def make_features(data: pd.DataFrame) -> pd.DataFrame:
    """A table with just the columns balance, income and student_Yes (1 for a student, else 0)."""
    # TODO
    raise NotImplementedError
