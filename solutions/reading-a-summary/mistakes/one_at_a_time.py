"""Each feature was fitted on its own. Fit one model on all of `features`: a feature's evidence changes when
others that overlap with it are held fixed."""

import numpy as np


def standard_errors(data, features):
    return {name: fit_direction(data, [name]).bse[name] for name in features}


def odds_ratio_interval(data, features, feature, level):
    return np.exp(fit_direction(data, [feature]).conf_int(1 - level).loc[feature])


def significant_features(data, features, alpha):
    return [name for name in features if fit_direction(data, [name]).pvalues[name] < alpha]
