"""The median comes from both frames together, so the test rows leak into it. Take it from `train` alone."""

import pandas as pd


def fill_incomes(train, test):
    return test["income"].fillna(pd.concat([train, test])["income"].median())
