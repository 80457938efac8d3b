"""Will the market rise next week?

To try your functions:  from course_data import load_weekly
"Up" is the positive class throughout.
"""

from collections.abc import Sequence

import pandas as pd


def up_share(data: pd.DataFrame) -> float:
    """The fraction of weeks whose Direction is "Up"."""
    # TODO
    raise NotImplementedError


def split_by_year(data: pd.DataFrame, last_train_year: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """(train, test): the weeks up to and including last_train_year, and the later ones."""
    # TODO
    raise NotImplementedError


def up_probabilities(
    train: pd.DataFrame,
    new: pd.DataFrame,
    features: list[str],
) -> Sequence[float]:
    """P(Up) for each row of `new`, from a fit on `train`. `new` may have no Direction column."""
    # TODO
    raise NotImplementedError


def confusion_counts(actual: Sequence[str], predicted: Sequence[str]) -> dict[str, int]:
    """The counts "tp", "fp", "fn" and "tn", from "Up" and "Down" labels paired by position."""
    # TODO
    raise NotImplementedError


def holdout_accuracy(data: pd.DataFrame, features: list[str], last_train_year: int) -> float:
    """The fraction of weeks after last_train_year that a fit on the earlier ones gets right."""
    # TODO
    raise NotImplementedError
