"""Each number is right, though still inside a one-element array."""


def balance_coefficients(data):
    model = fit_balance(data)
    return model.intercept_, model.coef_
