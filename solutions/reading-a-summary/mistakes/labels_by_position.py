"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "Up"`."""

import statsmodels.api as sm


def fit_direction(data, features):
    return sm.Logit(data["Direction"].factorize()[0], sm.add_constant(data[features])).fit(disp=False)
