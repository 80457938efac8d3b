"""The intercept is still in the answer. It is not a feature, so keep only the names in `features`."""


def standard_errors(data, features):
    return fit_direction(data, features).bse.to_dict()


def significant_features(data, features, alpha):
    p_values = fit_direction(data, features).pvalues
    return list(p_values.index[p_values < alpha])
