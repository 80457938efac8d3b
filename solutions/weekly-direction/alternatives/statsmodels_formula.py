"""A formula, on a 0/1 target."""

import statsmodels.formula.api as smf


def up_probabilities(train, new, features):
    train = train.assign(up=(train["Direction"] == "Up").astype(int))
    return smf.logit("up ~ " + " + ".join(features), train).fit(disp=False).predict(new)
