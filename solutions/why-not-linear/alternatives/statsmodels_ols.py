"""statsmodels' OLS, with Series for answers."""

import pandas as pd
import statsmodels.api as sm


def ols(data):
    return sm.OLS((data["default"] == "Yes").astype(float), sm.add_constant(data[["balance"]])).fit()


def line_coefficients(data):
    return ols(data).params


def line_predictions(data, balances):
    return ols(data).predict(sm.add_constant(pd.DataFrame({"balance": balances}), has_constant="add"))
