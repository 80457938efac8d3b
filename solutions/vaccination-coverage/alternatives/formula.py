"""statsmodels formulas for both models."""

import numpy as np
import statsmodels.formula.api as smf


def logit(data, cutoff):
    data = data.assign(high=(data["coverage"] >= cutoff).astype(int))
    return smf.logit("high ~ spending + literacy + rural", data).fit(disp=False)


def high_probabilities(train, new, cutoff):
    return logit(train, cutoff).predict(new)


def odds_ratios(data, cutoff, steps):
    return np.exp(logit(data, cutoff).params[list(steps)] * list(steps.values()))


def predicted_coverage(train, new):
    return smf.ols("coverage ~ spending + literacy + rural", train).fit().predict(new).clip(0, 100)
