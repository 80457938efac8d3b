"""This line predicts the balance from the default. It should be the other way round: balance is x, and default
is y. If you use a formula, y comes before the `~`.
"""


def line_coefficients(data):
    return fit_line((data["default"] == "Yes").astype(int), data["balance"])
