"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

from sklearn.linear_model import LinearRegression


def default_table(data, threshold):
    X, y = data[["balance"]], (data["default"] == "Yes").to_numpy(dtype=int)
    return confusion_table(y, (LinearRegression().fit(X, y).predict(X) >= threshold).astype(int))
