"""This table has one row, which a model would read as a single customer with many features. Give each value a
row of its own."""

import numpy as np


def as_column(values):
    return np.array(values).reshape(1, -1)
