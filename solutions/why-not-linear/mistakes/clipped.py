"""These predictions were clipped to 0..1, which hides the very flaw that you are looking for. Return what the
line says, even when it is impossible."""


def line_predictions(data, balances):
    intercept, slope = line_coefficients(data)
    return [min(1, max(0, intercept + slope * balance)) for balance in balances]
