"""These are the odds of Down. A formula on a text target models its first label, which is "Down". Make the
target 1 for "Up"."""

import statsmodels.api as sm


def fit_direction(data, features):
    return sm.Logit((data["Direction"] == "Down").astype(int), sm.add_constant(data[features])).fit(disp=False)
