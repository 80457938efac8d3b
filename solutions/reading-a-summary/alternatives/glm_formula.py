"""A GLM from a formula, with the interval and the p-value worked out by hand."""

import math
from statistics import NormalDist

import statsmodels.api as sm
import statsmodels.formula.api as smf


def fit_direction(data, features):
    data = data.assign(up=(data["Direction"] == "Up").astype(int))
    return smf.glm("up ~ " + " + ".join(features), data, family=sm.families.Binomial()).fit()


def standard_errors(data, features):
    return fit_direction(data, features).bse.drop("Intercept")


def p_value(coefficient, standard_error):
    return math.erfc(abs(coefficient / standard_error) / math.sqrt(2))


def odds_ratio_interval(data, features, feature, level):
    result = fit_direction(data, features)
    reach = NormalDist().inv_cdf((1 + level) / 2) * result.bse[feature]
    return [math.exp(result.params[feature] + side * reach) for side in (-1, 1)]
