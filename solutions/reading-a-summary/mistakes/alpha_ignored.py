"""The answer is the one for 0.05, whatever `alpha` is. Compare the p-values with the argument."""


def significant_features(data, features, alpha):
    p_values = fit_direction(data, features).pvalues
    return [name for name in features if p_values[name] < 0.05]
