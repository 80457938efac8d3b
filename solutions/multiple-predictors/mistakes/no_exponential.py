"""This is the change in the log-odds. An odds ratio is e raised to that power, so it is never negative, and 1
means no effect."""


def odds_ratio(coefficient, change):
    return coefficient * change


def student_odds_ratios(data):
    return fit_default(data, ["student"]).coef_[0, 0], fit_coefficients(data)["student"]
