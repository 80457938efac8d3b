"""The fit behind each suite's `shrunk` answers: a MinMaxScaler, then scikit-learn's default penalty."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def shrunk_fit(X: pd.DataFrame, y: pd.Series, class_weight: str | None = None) -> np.ndarray:
    """The intercept and then the slopes, converted back to the units of `X`."""
    values = X.to_numpy(dtype=float)
    lowest, span = values.min(axis=0), np.ptp(values, axis=0)
    model = LogisticRegression(class_weight=class_weight).fit((values - lowest) / span, y)
    slopes = model.coef_[0] / span
    return np.array([model.intercept_[0] - slopes @ lowest, *slopes])


def shrunk_risks(X: pd.DataFrame, y: pd.Series, new: object, class_weight: str | None = None) -> np.ndarray:
    """That fit's probability for each row of `new`."""
    intercept, *slopes = shrunk_fit(X, y, class_weight)
    rows = np.asarray(new, dtype=float).reshape(-1, len(slopes))
    return 1 / (1 + np.exp(-intercept - rows @ slopes))


def default_columns(data: pd.DataFrame, features: list[str]) -> pd.DataFrame:
    """These columns of a Default table, as numbers."""
    return data.assign(student=data["student"] == "Yes")[features]
