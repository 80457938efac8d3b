"""A statsmodels formula, which encodes the plans itself, and plain Python for the calls."""

import pandas as pd
import statsmodels.formula.api as smf


def leaving_by_plan(history):
    return pd.crosstab(history["plan"], history["renewed"], normalize="index")["No"]


def leaving_probabilities(history, current):
    history["left"] = (history["renewed"] == "No").astype(int)
    return smf.logit("left ~ months + logins + tickets + C(plan)", history).fit(disp=False).predict(current)


def choose_calls(customers, probabilities, save_rate, call_cost, max_calls):
    losses = call_cost - customers["annual_fee"] * probabilities * save_rate
    return [id for loss, id in sorted(zip(losses, customers["customer_id"], strict=True)) if loss < 0][:max_calls]
