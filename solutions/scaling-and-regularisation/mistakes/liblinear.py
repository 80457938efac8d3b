"""These are the answers of the liblinear solver, which pulls the intercept towards 0 along with the slopes.
Keep the default solver.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale


def scaled_coefficients(X, y, C):
    return LogisticRegression(C=C, solver="liblinear").fit(scale(X), y).coef_[0]


def slope_path(x, y, Cs):
    return [LogisticRegression(C=C, solver="liblinear").fit(x[:, None], y).coef_.item() for C in Cs]
