"""A probability of exactly 0 falls into none of your bins, because each leaves out its lower edge. Let the
first bin include it.
"""

import numpy as np
import pandas as pd


def reliability_table(actual, probabilities, bins):
    cases = pd.DataFrame({"predicted": probabilities, "observed": actual})
    groups = cases.groupby(pd.cut(probabilities, np.linspace(0, 1, bins + 1), labels=False))
    return groups.mean().assign(count=groups.size())
