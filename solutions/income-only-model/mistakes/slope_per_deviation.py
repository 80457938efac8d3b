"""These coefficients belong to standardised income, so the slope is per standard deviation, not per dollar.
Fit on dollars, or convert back: that changes the intercept as well as the slope."""


def income_coefficients(data):
    income = data[["income"]]
    model = fit_default(data, (income - income.mean()) / income.std())
    return model.intercept_[0], model.coef_[0, 0]
