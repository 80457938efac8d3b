"""Scaling in pandas, a Newton solver, and convergence read from the warning."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression


def standardise(train, new):
    return (new - train.mean()) / train.std(ddof=0)


def scaled_coefficients(X, y, C):
    return list(LogisticRegression(C=C, solver="newton-cholesky").fit(standardise(X, X), y).coef_.ravel())


def converges(X, y, max_iter):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        LogisticRegression(max_iter=max_iter).fit(X, y)
    return not any(warning.category is ConvergenceWarning for warning in caught)


def is_separated(x, y):
    gaps = np.subtract.outer(x[y == 1], x[y == 0])
    return (gaps > 0).all() or (gaps < 0).all()


def slope_path(x, y, Cs):
    return np.array([LogisticRegression(C=C, tol=1e-10).fit(x[:, None], y).coef_.item() for C in Cs])
