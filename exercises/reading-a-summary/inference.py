"""Reading a statsmodels summary.

To try your functions:  from course_data import load_weekly
"Up" is the positive class throughout.
"""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.stats import norm


def standard_errors(data: pd.DataFrame, features: list[str]) -> dict[str, float]:
    """The standard error of each feature's coefficient, without the intercept's."""
    # TODO
    raise NotImplementedError


def p_value(coefficient: float, standard_error: float) -> float:
    """The two-sided p-value of a coefficient."""
    # TODO
    raise NotImplementedError


def odds_ratio_interval(
    data: pd.DataFrame,
    features: list[str],
    feature: str,
    level: float,
) -> tuple[float, float]:
    """(low, high) for the odds ratio of `feature`, in the model on all of `features`."""
    # TODO
    raise NotImplementedError


def significant_features(data: pd.DataFrame, features: list[str], alpha: float) -> list[str]:
    """The features whose p-value is below alpha, in their order."""
    # TODO
    raise NotImplementedError
