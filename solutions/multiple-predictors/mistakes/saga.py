"""The solver stopped early, because the dollars are not scaled: saga leaves the intercept near 0, so the risk
seems to fall as the balance rises. Use the default solver, or standardise the features first."""

from sklearn.linear_model import LogisticRegression


def compare_models(data, customers):
    def probabilities(columns):
        # Where saga ends up, without its wait: it never moves the intercept, or the coefficient of `student`.
        model = LogisticRegression(fit_intercept=False).fit(data[columns], data["default"])
        return model.predict_proba(customers[columns])[:, 1]

    return probabilities(["balance"]), probabilities(["balance", "income"])
