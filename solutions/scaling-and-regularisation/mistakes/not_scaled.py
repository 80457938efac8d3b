"""These coefficients are per dollar, so the columns were not standardised. Put a scaler in front of the
model.
"""

from sklearn.linear_model import LogisticRegression


def scaled_coefficients(X, y, C):
    return LogisticRegression(C=C).fit(X, y).coef_[0]
