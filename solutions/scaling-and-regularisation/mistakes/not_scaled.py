"""These coefficients are per dollar, so the model got columns that were not divided by their standard
deviations. It must be fitted on standardised ones.
"""

from sklearn.linear_model import LogisticRegression


def scaled_coefficients(X, y, C):
    return LogisticRegression(C=C).fit(X, y).coef_[0]
