"""These are log-odds, which is why they can be negative. Put each through the second formula of
the introduction to get a probability."""


def default_probabilities(data, incomes):
    intercept, slope = income_coefficients(data)
    return [intercept + slope * income for income in incomes]
