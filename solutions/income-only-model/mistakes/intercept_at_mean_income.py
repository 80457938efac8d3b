"""The slope is per dollar, but this intercept is the log-odds at the mean income, not at an income of 0.
Centring a feature moves the intercept: take the slope times the mean income off it."""


def income_coefficients(data):
    income = data[["income"]]
    model = fit_default(data, income - income.mean())
    return model.intercept_[0], model.coef_[0, 0]
