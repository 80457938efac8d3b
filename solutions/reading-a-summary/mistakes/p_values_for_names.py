"""These are the small p-values themselves. Return the names of the features that they belong to."""


def significant_features(data, features, alpha):
    p_values = fit_direction(data, features).pvalues
    return [p_values[name] for name in features if p_values[name] < alpha]
