"""The solver stopped early, because income is not scaled: liblinear and saga cannot cope with a feature in
the tens of thousands, and leave the intercept near 0. Use the default solver, or scale income first."""

from sklearn.linear_model import LogisticRegression


def income_coefficients(data):
    model = LogisticRegression(solver="liblinear").fit(data[["income"]], data["default"])
    return model.intercept_[0], model.coef_[0, 0]


def default_probabilities(data, incomes):
    model = LogisticRegression(solver="liblinear").fit(data[["income"]].to_numpy(), data["default"])
    return model.predict_proba([[income] for income in incomes])[:, 1]
