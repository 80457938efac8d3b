"""scikit-learn's LinearRegression, with arrays for answers."""

import numpy as np
from sklearn.linear_model import LinearRegression


def fit_line(x, y):
    model = LinearRegression().fit(np.reshape(np.array(x), (-1, 1)), y)
    return model.intercept_, model.coef_[0]


def count_impossible(predictions):
    values = np.array(predictions)
    return np.array([(values < 0).sum(), (values > 1).sum()])
