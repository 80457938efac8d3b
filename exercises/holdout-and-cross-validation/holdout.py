"""Score a default model on customers that it has not seen."""

import pandas as pd


def split_customers(
    data: pd.DataFrame,
    test_share: float,
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """(train, test): a random split that the same seed repeats."""
    # TODO: shuffle and cut.
    raise NotImplementedError


def baseline_accuracy(train: pd.DataFrame, test: pd.DataFrame) -> float:
    """The accuracy on `test` of always predicting the commoner outcome of `train`."""
    # TODO: learn the majority class, then score it.
    raise NotImplementedError


def fill_incomes(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    """The incomes of `test`, with the missing ones filled by a median that leaks nothing."""
    # TODO: find the median, then fill the gaps.
    raise NotImplementedError


def holdout_score(train: pd.DataFrame, test: pd.DataFrame, features: list[str]) -> float:
    """The accuracy on `test` of a logistic regression fitted to `train`."""
    # TODO: encode, fit and score.
    raise NotImplementedError


def fold_rows(n_rows: int, k: int) -> list[list[int]]:
    """The row positions in each of k consecutive folds; the first folds take any remainder."""
    # TODO: cut the positions into k runs.
    raise NotImplementedError


def cross_validated_scores(data: pd.DataFrame, features: list[str], k: int) -> list[float]:
    """The accuracy on each of those folds of a model fitted to all the other rows."""
    # TODO: hold out each fold in turn.
    raise NotImplementedError
