"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "Yes"`."""

import numpy as np
from sklearn.linear_model import LogisticRegression


def fit_default(data, columns):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky")
    return model.fit(numeric(data, columns), data["default"].factorize()[0])
