"""This model has no intercept. Unlike scikit-learn, `sm.Logit` does not add one: pass the features through
`sm.add_constant`."""

import statsmodels.api as sm


def fit_direction(data, features):
    return sm.Logit((data["Direction"] == "Up").astype(int), data[features]).fit(disp=False)
