"""The linear model's figure is R², which is what the `score` of a `LinearRegression` gives. For its accuracy,
cut its predictions at `cutoff`, and take the share that match the true labels."""

from sklearn.linear_model import LinearRegression


def compare_models(train, test, cutoff):
    line = LinearRegression().fit(train[FEATURES], train["coverage"])
    return {
        "logistic": fit_logistic(train, cutoff).score(test[FEATURES], label_high(test, cutoff)),
        "linear": line.score(test[FEATURES], test["coverage"]),
    }
