"""ISLP's ModelSpec, with the answers left as pandas gives them."""

import numpy as np
import statsmodels.api as sm
from ISLP.models import ModelSpec


def fit_direction(data, features):
    design = ModelSpec(features).fit_transform(data)
    return sm.GLM(data["Direction"] == "Up", design, family=sm.families.Binomial()).fit()


def odds_ratio_interval(data, features, feature, level):
    return np.exp(fit_direction(data, features).conf_int(1 - level).loc[feature])


def significant_features(data, features, alpha):
    p_values = fit_direction(data, features).pvalues.drop("intercept")
    return p_values.index[p_values < alpha]
