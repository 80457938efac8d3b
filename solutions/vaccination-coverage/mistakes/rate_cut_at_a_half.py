"""The linear model calls every country high, because its percentages are cut at 0.5 as if they were
probabilities. Compare them with `cutoff`.
"""

from sklearn.linear_model import LinearRegression, LogisticRegression


def compare_models(train, test, cutoff):
    features = ["spending", "literacy", "rural"]
    high = test["coverage"] >= cutoff
    logistic = LogisticRegression().fit(train[features], train["coverage"] >= cutoff)
    rates = LinearRegression().fit(train[features], train["coverage"]).predict(test[features])
    return {"logistic": logistic.score(test[features], high), "linear": ((rates >= 0.5) == high).mean()}
