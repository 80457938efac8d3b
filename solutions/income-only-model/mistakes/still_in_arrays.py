"""The fit is right, but the numbers are still inside scikit-learn's arrays. intercept_ needs one index to get
at its number, and coef_ needs two."""


def income_coefficients(data):
    model = fit_default(data, data[["income"]])
    return model.intercept_, model.coef_
