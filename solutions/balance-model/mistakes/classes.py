"""These are predicted classes, so they jump from 0 to 1 with nothing between. Ask for predict_proba in place
of predict."""

import pandas as pd


def default_probabilities(data, balances):
    return fit_balance(data).predict(pd.DataFrame({"balance": balances})).astype(int)
