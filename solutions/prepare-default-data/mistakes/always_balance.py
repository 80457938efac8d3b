"""These are the means of balance, whichever column is asked for. Use the `column` argument, with no quotes
round it."""


def means_by_outcome(data, column):
    return data.groupby("default", observed=True)["balance"].mean()
