"""This is R², a measure for regression, which can even be negative. Accuracy is the share of predictions that
equal the truth: use `accuracy_score`, not `r2_score`."""

import numpy as np
from sklearn.metrics import r2_score


def holdout_accuracy(data, features, last_train_year):
    train, test = split_by_year(data, last_train_year)
    return r2_score(test["Direction"] == "Up", np.array(up_probabilities(train, test, features)) >= 0.5)
