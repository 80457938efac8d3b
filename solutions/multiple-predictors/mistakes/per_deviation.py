"""These coefficients belong to standardised features, so they are per standard deviation. Fit on the columns
as they are, or convert back: that changes the intercept too."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale


def fit_coefficients(data):
    model = LogisticRegression().fit(scale(numeric(data, FEATURES)), data["default"])
    return {"intercept": model.intercept_[0], **dict(zip(FEATURES, model.coef_[0], strict=True))}


def student_odds_ratios(data):
    alone = LogisticRegression().fit(scale(numeric(data, ["student"])), data["default"])
    return np.exp([alone.coef_[0, 0], fit_coefficients(data)["student"]])
