"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` and `LinearRegression` always do. Add the family, or use `Logit` or
`LogisticRegression`."""

from sklearn.linear_model import LinearRegression


def up_probabilities(train, new, features):
    return LinearRegression().fit(train[features], train["Direction"] == "Up").predict(new[features])
