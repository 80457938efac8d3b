"""These are the odds of Down. Make the target 1 for "Up", and 0 for "Down". If you left it as text in a
formula, statsmodels takes the first label, which is "Down".
"""

import statsmodels.api as sm


def fit_direction(data, features):
    return sm.Logit((data["Direction"] == "Down").astype(int), sm.add_constant(data[features])).fit(disp=False)
