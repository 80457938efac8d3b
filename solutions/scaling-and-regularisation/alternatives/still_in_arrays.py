"""Each number is right, though still inside a one-element array."""

from sklearn.linear_model import LogisticRegression


def converges(X, y, max_iter):
    return LogisticRegression(max_iter=max_iter).fit(X, y).n_iter_ < max_iter


def slope_path(x, y, Cs):
    return [LogisticRegression(C=C).fit(x.reshape(-1, 1), y).coef_[0] for C in Cs]
