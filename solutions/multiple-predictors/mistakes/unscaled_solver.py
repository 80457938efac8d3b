"""The solver stopped early, because income is not scaled: liblinear and saga cannot cope with a feature in the
tens of thousands. Use the default solver, or standardise the features first."""

from sklearn.linear_model import LogisticRegression


def fit_unscaled(data, columns):
    return LogisticRegression(solver="liblinear").fit(numeric(data, columns), data["default"])


def fit_coefficients(data):
    model = fit_unscaled(data, FEATURES)
    return {"intercept": model.intercept_[0], **dict(zip(FEATURES, model.coef_[0], strict=True))}


def compare_models(data, customers):
    models = [["balance"], FEATURES]
    return [fit_unscaled(data, names).predict_proba(numeric(customers, names))[:, 1] for names in models]
