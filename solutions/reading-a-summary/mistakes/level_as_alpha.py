"""This interval is far too narrow. `conf_int` takes `alpha`, the share that is left out: 0.05 for a `level` of
0.95."""

import numpy as np


def odds_ratio_interval(data, features, feature, level):
    return np.exp(fit_direction(data, features).conf_int(level).loc[feature])
