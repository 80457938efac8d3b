"""Will the market rise next week?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def up_share(data: pd.DataFrame) -> float:
    """The fraction of weeks whose Direction is "Up"."""
    return float((data["Direction"] == "Up").mean())


def split_by_year(data: pd.DataFrame, last_train_year: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """(train, test): the weeks up to and including last_train_year, and the later ones."""
    early = data["Year"] <= last_train_year
    return data[early], data[~early]


def up_probabilities(
    train: pd.DataFrame,
    new: pd.DataFrame,
    features: list[str],
) -> Sequence[float]:
    """P(Up) for each row of `new`, from a fit on `train`."""
    model = LogisticRegression(C=np.inf).fit(train[features], train["Direction"] == "Up")
    return model.predict_proba(new[features])[:, 1].tolist()


def confusion_counts(actual: Sequence[str], predicted: Sequence[str]) -> dict[str, int]:
    """The counts "tp", "fp", "fn" and "tn", from "Up" and "Down" labels paired by position."""
    pairs = list(zip(actual, predicted, strict=True))
    return {
        "tp": pairs.count(("Up", "Up")),
        "fp": pairs.count(("Down", "Up")),
        "fn": pairs.count(("Up", "Down")),
        "tn": pairs.count(("Down", "Down")),
    }


def holdout_accuracy(data: pd.DataFrame, features: list[str], last_train_year: int) -> float:
    """The fraction of weeks after last_train_year that a fit on the earlier ones gets right."""
    train, test = split_by_year(data, last_train_year)
    said_up = np.array(up_probabilities(train, test, features)) >= 0.5
    return float((said_up == (test["Direction"] == "Up")).mean())
