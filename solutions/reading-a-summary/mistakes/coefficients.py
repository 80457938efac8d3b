"""These are the coefficients, from `params`. Their standard errors are the summary's next column, which is in
`bse`."""


def standard_errors(data, features):
    return fit_direction(data, features).params[features].to_dict()
