"""This is the interval of the coefficient, in log-odds. For the odds ratio, raise e to the power of each
end."""


def odds_ratio_interval(data, features, feature, level):
    return fit_direction(data, features).conf_int(1 - level).loc[feature]
