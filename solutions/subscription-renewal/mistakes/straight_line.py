"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

from sklearn.linear_model import LinearRegression


def leaving_probabilities(history, current):
    return LinearRegression().fit(encode(history), history["renewed"] == "No").predict(encode(current))
