"""Your bins hold equally many cases, as `pd.qcut` makes them. The task asks for bins of equal width, from 0 to 1."""

import pandas as pd


def reliability_table(actual, probabilities, bins):
    cases = pd.DataFrame({"predicted": probabilities, "observed": actual})
    groups = cases.groupby(pd.qcut(probabilities, bins, labels=False, duplicates="drop"))
    return groups.mean().assign(count=groups.size())
