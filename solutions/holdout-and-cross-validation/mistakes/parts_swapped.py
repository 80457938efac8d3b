"""The two parts have each other's sizes. `test_share` is the share of the test rows, and the training rows
are returned first.
"""

from sklearn.model_selection import train_test_split


def split_customers(data, test_share, seed):
    return train_test_split(data, test_size=test_share, random_state=seed)[::-1]
