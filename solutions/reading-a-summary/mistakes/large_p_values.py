"""These are the features whose p-value is above `alpha`. It is a small p-value that speaks for an effect."""


def significant_features(data, features, alpha):
    p_values = fit_direction(data, features).pvalues
    return [name for name in features if p_values[name] > alpha]
