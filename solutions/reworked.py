"""Seeded reworkings of Default and Weekly: the same columns and dtypes, but other answers."""

import numpy as np
import pandas as pd
from course_data import load_default, load_weekly

from grader.testing import once

real_default = once(load_default)
real_weekly = once(load_weekly)

FIT_ON_ALL_ROWS = (
    "On a small table where each customer appears twice, once as a defaulter and once not, the model must "
    "give 50% for everyone, and yours does not. Fit on all the rows of `data`, with no split or sample."
)


@once
def default_sample(seed: int, rows: int) -> pd.DataFrame:
    """Some of the real customers, in a new order."""
    data = real_default()
    return data.iloc[np.random.default_rng(seed).permutation(len(data))[:rows]].reset_index(drop=True)


@once
def reworked_default(
    seed: int,
    rows: int = 2000,
    *,
    base: float = -1.5,
    balance: float = 0,
    income: float = 0,
    student: float = 0,
) -> pd.DataFrame:
    """Real customers whose defaults are drawn anew from a logistic model.

    `base` is the log-odds for an average non-student. `balance` and `income` add to it per standard
    deviation, and `student` adds to it for a student. The first row is a student who defaulted, the opposite
    of the real first row, so that labels numbered in their order of appearance give themselves away.
    """
    data = default_sample(seed, rows)
    log_odds = base + student * (data["student"] == "Yes")
    log_odds += balance * _standardised(data["balance"]) + income * _standardised(data["income"])
    data["default"] = _labels(_draw(seed, log_odds), "No", "Yes")
    return led_by(data, 2 * (data["default"] == "Yes") + (data["student"] == "Yes"))


def led_by(data: pd.DataFrame, rank: pd.Series) -> pd.DataFrame:
    """The table, with the row that ranks highest moved to the top."""
    first = int(np.argmax(rank))
    return data.iloc[[first, *np.delete(np.arange(len(data)), first)]].reset_index(drop=True)


@once
def coin_toss_default() -> pd.DataFrame:
    """A few customers, each listed once as a defaulter and once not.

    A fit on all the rows gives 50% everywhere, whatever its penalty. A fit on some of them does not.
    """
    data = pd.concat([default_sample(0, 12)] * 2, ignore_index=True)
    data["default"] = _labels(data.index >= 12, "No", "Yes")
    return data


@once
def reworked_weekly(
    seed: int, *, base: float = 0.2, reverse_after: int | None = None, **weights: float
) -> pd.DataFrame:
    """The real weeks, with directions drawn anew from a logistic model.

    `weights` are log-odds per standard deviation of a column, as in `Lag2=0.8`. After the year
    `reverse_after` they change sign and double, so that a fit which has seen those years gives itself away.
    """
    data = real_weekly()
    signal = sum(weight * _standardised(data[name]) for name, weight in weights.items())
    if reverse_after is not None:
        signal = signal * np.where(data["Year"] > reverse_after, -2, 1)
    up = _draw(seed, base + signal + np.zeros(len(data)))
    data["Direction"] = _labels(up, "Down", "Up")
    data["Today"] = np.where(up, 1, -1) * data["Today"].abs()
    return data


def _standardised(column: pd.Series) -> pd.Series:
    return (column - column.mean()) / column.std()


def _draw(seed: int, log_odds: pd.Series) -> np.ndarray:
    # A stream of its own: `seed` alone has already picked the rows.
    luck = np.random.default_rng([seed, 1]).random(len(log_odds))
    return luck < 1 / (1 + np.exp(-np.asarray(log_odds)))


def _labels(positive: np.ndarray, no: str, yes: str) -> pd.Categorical:
    return pd.Categorical.from_codes(positive.astype(int), [no, yes])
