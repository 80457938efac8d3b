"""`predicted` holds the middle of each bin. It should be the mean of the probabilities that fell into the bin."""

import numpy as np
import pandas as pd


def reliability_table(actual, probabilities, bins):
    numbers = pd.cut(probabilities, np.linspace(0, 1, bins + 1), labels=False, include_lowest=True)
    groups = pd.DataFrame({"predicted": (numbers + 0.5) / bins, "observed": actual}).groupby(numbers)
    return groups.mean().assign(count=groups.size())
