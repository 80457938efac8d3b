import pandas as pd


def totals(lines: pd.DataFrame) -> pd.Series:
    return (lines["price"] * lines["units"]).groupby(lines["customer"]).sum()


def largest(lines: pd.DataFrame, count: int) -> list[str]:
    return totals(lines).nlargest(count).index.tolist()


def with_month(lines: pd.DataFrame) -> pd.DataFrame:
    return lines.assign(month=lines["day"].dt.month)
