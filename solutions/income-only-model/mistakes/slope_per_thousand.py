"""This slope is per thousand dollars. Fitting in thousands is fine, but convert the slope to a single dollar
before you return it."""


def income_coefficients(data):
    model = fit_default(data, data[["income"]] / 1000)
    return model.intercept_[0], model.coef_[0, 0]
