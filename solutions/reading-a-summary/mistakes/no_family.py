"""These numbers come from a straight line, not a logistic curve. `sm.GLM` fits a line unless you give it
`family=sm.families.Binomial()`, and `OLS` always does. Add the family, or use `Logit`."""

import statsmodels.api as sm


def fit_direction(data, features):
    return sm.GLM((data["Direction"] == "Up").astype(int), sm.add_constant(data[features])).fit()
