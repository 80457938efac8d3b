"""From last year's renewals to next month's call list. Leaving is the positive class."""

import numpy as np
import pandas as pd


def leaving_by_plan(history: pd.DataFrame) -> dict[str, float]:
    """The share of each plan's customers who left."""
    # TODO: group by plan.
    raise NotImplementedError


def leaving_probabilities(history: pd.DataFrame, current: pd.DataFrame) -> np.ndarray:
    """P(leaving) for each row of `current`, from months, logins, tickets and plan dummies."""
    # TODO: encode both frames alike, fit and predict.
    raise NotImplementedError


def holdout_report(train: pd.DataFrame, test: pd.DataFrame) -> dict[str, float]:
    """accuracy, baseline and auc on `test`, with all learning done on `train`."""
    # TODO: score the model, and the rule that it has to beat.
    raise NotImplementedError


def rank_customers(customers: pd.DataFrame, probabilities: np.ndarray) -> list[int]:
    """All customer ids, the highest risk first; in a tie, the smaller id first."""
    # TODO: sort by risk.
    raise NotImplementedError


def choose_calls(
    customers: pd.DataFrame,
    probabilities: np.ndarray,
    save_rate: float,
    call_cost: float,
    max_calls: int,
) -> list[int]:
    """At most `max_calls` ids with an expected gain above 0: best first, then the smaller id."""
    # TODO: work out the gains, then filter, sort and cut.
    raise NotImplementedError
