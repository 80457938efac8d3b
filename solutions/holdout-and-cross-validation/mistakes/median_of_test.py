"""The gaps are filled with the median of the test rows, which is leakage. Whatever you learn, even a
median, must come from `train` alone.
"""


def fill_incomes(train, test):
    return test["income"].fillna(test["income"].median())
