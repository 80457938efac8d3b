"""Your bins run from the smallest probability to the largest, as `pd.cut` makes them when given a bare
number. Give it edges that run from 0 to 1.
"""

import pandas as pd


def reliability_table(actual, probabilities, bins):
    cases = pd.DataFrame({"predicted": probabilities, "observed": actual})
    groups = cases.groupby(pd.cut(probabilities, bins, labels=False))
    return groups.mean().assign(count=groups.size())
