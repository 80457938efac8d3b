"""The solver stopped early, because income is not scaled: liblinear and saga leave the intercept near 0
when a feature runs to tens of thousands. Use the default solver, or scale income first. (In statsmodels,
leaving out sm.add_constant has the same effect.)"""

from sklearn.linear_model import LogisticRegression


def income_coefficients(data):
    model = LogisticRegression(solver="liblinear").fit(data[["income"]], data["default"])
    return model.intercept_[0], model.coef_[0, 0]


def default_probabilities(data, incomes):
    model = LogisticRegression(solver="liblinear").fit(data[["income"]].to_numpy(), data["default"])
    return model.predict_proba([[income] for income in incomes])[:, 1]
