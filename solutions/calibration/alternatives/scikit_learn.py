"""scikit-learn's calibration helpers, a scatter plot, and the correction in log-odds."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss


def brier_score(actual, probabilities):
    return brier_score_loss(actual, probabilities)


def reliability_table(actual, probabilities, bins):
    observed, predicted = calibration_curve(actual, probabilities, n_bins=bins)
    numbers, counts = np.unique(np.ceil(probabilities * bins).clip(1), return_counts=True)
    return pd.DataFrame({"bin": numbers, "count": counts, "observed": observed, "predicted": predicted})


def plot_reliability(actual, probabilities, bins):
    observed, predicted = calibration_curve(actual, probabilities, n_bins=bins)
    figure, axes = plt.subplots()
    axes.plot([0, 1], [0, 1])
    axes.scatter(predicted, observed)
    axes.set(xlabel="forecast", ylabel="what happened")
    return figure


def undo_weights(probabilities, positive_share):
    return expit(logit(probabilities) + logit(positive_share))
