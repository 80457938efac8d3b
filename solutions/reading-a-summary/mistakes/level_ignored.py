"""This is the 95% interval, whatever `level` asks for. Work out `alpha` from `level`, and pass it to
`conf_int`."""

import numpy as np


def odds_ratio_interval(data, features, feature, level):
    return np.exp(fit_direction(data, features).conf_int().loc[feature])
