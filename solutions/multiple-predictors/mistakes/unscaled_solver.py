"""The solver stopped early, because income is not scaled: liblinear cannot cope with a feature in the tens of
thousands. Use the default solver, or standardise the features first."""

from sklearn.linear_model import LogisticRegression


def fit_default(data, columns):
    return LogisticRegression(solver="liblinear").fit(numeric(data, columns), data["default"])
