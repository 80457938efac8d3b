"""The course's data sets, as `ISLP.load_data` gives them."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).resolve().parent / "data"


def load_default() -> pd.DataFrame:
    """10,000 credit card customers: default, student, balance and income."""
    return pd.read_csv(DATA / "Default.csv", dtype={"default": "category", "student": "category"})


def load_weekly() -> pd.DataFrame:
    """1,089 weeks of the S&P 500: Year, Lag1 to Lag5, Volume, Today and Direction."""
    return pd.read_csv(DATA / "Weekly.csv", dtype={"Direction": "category"})
