"""The intercept is stuck near 0. Either the model has none, as in statsmodels without sm.add_constant, or the
solver stopped early, as liblinear and saga do on incomes in dollars. Fit an intercept, with the default solver."""

from sklearn.linear_model import LogisticRegression


def income_coefficients(data):
    model = LogisticRegression(solver="liblinear").fit(data[["income"]], data["default"])
    return model.intercept_[0], model.coef_[0, 0]


def default_probabilities(data, incomes):
    model = LogisticRegression(solver="liblinear").fit(data[["income"]].to_numpy(), data["default"])
    return model.predict_proba([[income] for income in incomes])[:, 1]
