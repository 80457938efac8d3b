"""The model was fitted on the test weeks as well, so it has seen the answers. That barely shows on the real
data, but it does in a market that changes. Fit on the training rows alone."""

import numpy as np


def holdout_accuracy(data, features, last_train_year):
    _, test = split_by_year(data, last_train_year)
    said_up = np.array(up_probabilities(data, test, features)) >= 0.5
    return np.mean(said_up == (test["Direction"] == "Up"))
