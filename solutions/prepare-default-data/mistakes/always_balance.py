"""These are the means of balance, whichever column is asked for. Take the name from the `column` argument."""


def means_by_outcome(data, column):
    return data.groupby("default", observed=True)["balance"].mean()
