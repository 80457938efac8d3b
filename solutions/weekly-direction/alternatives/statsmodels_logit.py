"""statsmodels' Logit, whose probabilities are a Series with the index of `new`."""

import statsmodels.api as sm


def up_probabilities(train, new, features):
    model = sm.Logit(train["Direction"] == "Up", sm.add_constant(train[features])).fit(disp=False)
    return model.predict(sm.add_constant(new[features], has_constant="add"))
