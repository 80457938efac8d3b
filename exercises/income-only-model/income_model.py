"""Does income predict default?

To try your functions:  from course_data import load_default
Fit on all the rows of the `data` argument, with "Yes" as the positive class.
"""

from collections.abc import Sequence

import pandas as pd


def income_coefficients(data: pd.DataFrame) -> tuple[float, float]:
    """(intercept, slope per dollar) for the log-odds of default, from income alone."""
    # TODO
    raise NotImplementedError


def default_probabilities(data: pd.DataFrame, incomes: Sequence[float]) -> Sequence[float]:
    """The probability of default at each income (in dollars), from income alone."""
    # TODO
    raise NotImplementedError


def stronger_predictor(data: pd.DataFrame) -> str:
    """Whichever of "balance" and "income" predicts default better on its own."""
    # TODO
    raise NotImplementedError


def student_default_probabilities(data: pd.DataFrame) -> tuple[float, float]:
    """The probability of default for (a non-student, a student), from `student` alone."""
    # TODO
    raise NotImplementedError
