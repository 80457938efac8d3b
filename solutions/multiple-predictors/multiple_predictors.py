"""Are students riskier?"""

import math

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

FEATURES = ["balance", "income", "student"]


def numeric(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """These columns of the table, with `student` as 1 or 0."""
    return table.assign(student=(table["student"] == "Yes").astype(int))[columns]


def fit_default(data: pd.DataFrame, columns: list[str]) -> LogisticRegression:
    """A logistic regression of default on these columns, with no penalty."""
    # Newton's method reaches the best fit whatever the units, so dollars need no scaling.
    model = LogisticRegression(C=np.inf, solver="newton-cholesky")
    return model.fit(numeric(data, columns), data["default"] == "Yes")


def fit_coefficients(data: pd.DataFrame) -> dict[str, float]:
    """The "intercept", and the slopes of "balance", "income" (both per dollar) and "student"."""
    model = fit_default(data, FEATURES)
    slopes = dict(zip(FEATURES, model.coef_[0].tolist(), strict=True))
    return {"intercept": float(model.intercept_[0]), **slopes}


def odds_ratio(coefficient: float, change: float) -> float:
    """What the odds are multiplied by when a feature with this coefficient rises by `change`."""
    return math.exp(coefficient * change)


def student_odds_ratios(data: pd.DataFrame) -> tuple[float, float]:
    """The odds ratio for being a student: (from `student` alone, from all three features)."""
    alone = fit_default(data, ["student"]).coef_[0, 0]
    together = fit_default(data, FEATURES).coef_[0, FEATURES.index("student")]
    return math.exp(alone), math.exp(together)


def extra_balance(data: pd.DataFrame) -> float:
    """The students' mean balance minus the non-students' mean balance."""
    means = data.groupby("student", observed=True)["balance"].mean()
    return float(means["Yes"] - means["No"])


def compare_models(data: pd.DataFrame, customers: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each customer's probability of default: (from balance alone, from all three features)."""

    def probabilities(columns: list[str]) -> np.ndarray:
        return fit_default(data, columns).predict_proba(numeric(customers, columns))[:, 1]

    return probabilities(["balance"]), probabilities(FEATURES)
