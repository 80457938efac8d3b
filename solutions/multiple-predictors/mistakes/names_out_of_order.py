"""These are the right numbers under the wrong names. `coef_` follows the order of the columns that you fitted
on, so pair it with those columns."""


def fit_coefficients(data):
    model = fit_default(data, ["student", "balance", "income"])
    return {"intercept": model.intercept_[0], **dict(zip(FEATURES, model.coef_[0], strict=True))}
