"""The first probabilities use the intercept and the balance slope of the model with all three features. Those hold
only beside the other two. Fit a separate model on balance alone."""

import numpy as np


def compare_models(data, customers):
    full = fit_default(data, FEATURES)
    scores = full.intercept_[0] + full.coef_[0, 0] * customers["balance"].to_numpy()
    return 1 / (1 + np.exp(-scores)), full.predict_proba(numeric(customers, FEATURES))[:, 1]
