"""You report success even when the solver was cut short. It never uses more than `max_iter` iterations and
raises no error, so using all of them is the sign of failure.
"""

from sklearn.linear_model import LogisticRegression


def converges(X, y, max_iter):
    return LogisticRegression(max_iter=max_iter).fit(X, y).n_iter_[0] <= max_iter
