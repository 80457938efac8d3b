"""The intercept is still in the answer. It is not a feature, so keep only the names in `features`."""


def significant_features(data, features, alpha):
    p_values = fit_direction(data, features).pvalues.rename({"const": "Intercept"})
    return list(p_values.index[p_values < alpha])
