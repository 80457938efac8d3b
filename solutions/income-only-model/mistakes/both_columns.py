"""predict_proba gives two numbers for each customer: the probability of "No", then of "Yes". Keep only the
second column."""

import pandas as pd


def default_probabilities(data, incomes):
    return fit_default(data, data[["income"]]).predict_proba(pd.DataFrame({"income": incomes}))
