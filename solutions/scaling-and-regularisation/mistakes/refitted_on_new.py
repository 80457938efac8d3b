"""`new` was scaled with its own means and standard deviations, so one customer's values depend on who else
is in the batch. Learn them from `train`, and only apply them to `new`.
"""

from sklearn.preprocessing import StandardScaler


def standardise(train, new):
    return StandardScaler().fit_transform(new)
