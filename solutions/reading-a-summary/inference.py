"""Reading a statsmodels summary."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.stats import norm
from statsmodels.discrete.discrete_model import BinaryResultsWrapper


def fit_direction(data: pd.DataFrame, features: list[str]) -> BinaryResultsWrapper:
    """A logistic regression of "Up" on these features. Print its summary() to see the table."""
    went_up = (data["Direction"] == "Up").astype(int)
    return sm.Logit(went_up, sm.add_constant(data[features])).fit(disp=False)


def standard_errors(data: pd.DataFrame, features: list[str]) -> dict[str, float]:
    """The standard error of each feature's coefficient, without the intercept's."""
    return fit_direction(data, features).bse[features].to_dict()


def p_value(coefficient: float, standard_error: float) -> float:
    """The two-sided p-value of a coefficient."""
    z = coefficient / standard_error
    return float(2 * norm.sf(abs(z)))


def odds_ratio_interval(
    data: pd.DataFrame,
    features: list[str],
    feature: str,
    level: float,
) -> tuple[float, float]:
    """(low, high) for the odds ratio of `feature`, in the model on all of `features`."""
    low, high = fit_direction(data, features).conf_int(alpha=1 - level).loc[feature]
    return float(np.exp(low)), float(np.exp(high))


def significant_features(data: pd.DataFrame, features: list[str], alpha: float) -> list[str]:
    """The features whose p-value is below alpha, in their order."""
    p_values = fit_direction(data, features).pvalues
    return [name for name in features if p_values[name] < alpha]
