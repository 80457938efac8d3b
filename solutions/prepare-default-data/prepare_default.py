"""Prepare the Default data."""

import pandas as pd


def class_shares(data: pd.DataFrame) -> dict[str, float]:
    """The fraction of customers with each value of `default`, under the keys "No" and "Yes"."""
    return data["default"].value_counts(normalize=True).to_dict()


def means_by_outcome(data: pd.DataFrame, column: str) -> tuple[float, float]:
    """The mean of `column` for (customers who did not default, customers who did)."""
    means = data.groupby("default", observed=True)[column].mean()
    return float(means["No"]), float(means["Yes"])


def make_target(data: pd.DataFrame) -> pd.Series:
    """1 for each customer who defaulted, and 0 for the others."""
    return (data["default"] == "Yes").astype(int)


def make_features(data: pd.DataFrame) -> pd.DataFrame:
    """A table with just the columns balance, income and student_Yes (1 for a student, else 0)."""
    return pd.get_dummies(data.drop(columns="default"), drop_first=True, dtype=int)
