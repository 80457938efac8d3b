"""Does income predict default?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def fit_default(data: pd.DataFrame, features: pd.DataFrame) -> LogisticRegression:
    """A logistic regression of default on `features`, with no penalty."""
    # Newton's method reaches the best fit whatever the units, so dollars need no scaling.
    model = LogisticRegression(C=np.inf, solver="newton-cholesky")
    return model.fit(features, data["default"] == "Yes")


def income_coefficients(data: pd.DataFrame) -> tuple[float, float]:
    """(intercept, slope per dollar) for the log-odds of default, from income alone."""
    model = fit_default(data, data[["income"]])
    return float(model.intercept_[0]), float(model.coef_[0, 0])


def default_probabilities(data: pd.DataFrame, incomes: Sequence[float]) -> Sequence[float]:
    """The probability of default at each income (in dollars), from income alone."""
    model = fit_default(data, data[["income"]])
    return model.predict_proba(pd.DataFrame({"income": incomes}))[:, 1].tolist()


def stronger_predictor(data: pd.DataFrame) -> str:
    """Whichever of "balance" and "income" predicts default better on its own."""

    def log_loss(column: str) -> float:
        """Lower for a model that gave a higher probability to what really happened."""
        features = data[[column]]
        p = fit_default(data, features).predict_proba(features)[:, 1]
        return -np.log(np.where(data["default"] == "Yes", p, 1 - p)).mean()

    return min(["balance", "income"], key=log_loss)


def student_default_probabilities(data: pd.DataFrame) -> tuple[float, float]:
    """The probability of default for (a non-student, a student), from `student` alone."""
    model = fit_default(data, data[["student"]] == "Yes")
    non_student, student = model.predict_proba(pd.DataFrame({"student": [False, True]}))[:, 1]
    return float(non_student), float(student)
