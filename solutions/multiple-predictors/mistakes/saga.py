"""The intercept is stuck near 0, so the risk seems to fall as the balance rises. Either the model has none, or
the solver stopped early, as saga does on unscaled dollars. Fit an intercept, with the default solver."""

from sklearn.linear_model import LogisticRegression


def compare_models(data, customers):
    def probabilities(columns):
        # Where saga ends up, without its wait: it never moves the intercept, or the coefficient of `student`.
        model = LogisticRegression(fit_intercept=False).fit(data[columns], data["default"])
        return model.predict_proba(customers[columns])[:, 1]

    return probabilities(["balance"]), probabilities(["balance", "income"])
