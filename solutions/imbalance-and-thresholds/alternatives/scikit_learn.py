"""scikit-learn's helpers for weights, counts and recalls, and a scaled pipeline."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_recall_curve, precision_recall_fscore_support
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_class_weight


def balanced_weights(actual):
    classes = np.unique(actual)
    return dict(zip(classes, compute_class_weight("balanced", classes=classes, y=actual), strict=True))


def balanced_precision_recall(data):
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    predicted = model.fit(data[["balance"]], data["default"]).predict(data[["balance"]])
    return precision_recall_fscore_support(data["default"], predicted, pos_label="Yes", average="binary")[:2]


def total_cost(actual, probabilities, threshold, fp_cost, fn_cost):
    return (confusion_matrix(actual, probabilities >= threshold) * [[0, fp_cost], [fn_cost, 0]]).sum()


def threshold_for_recall(actual, probabilities, required):
    _, recalls, thresholds = precision_recall_curve(actual, probabilities)
    return thresholds[recalls[:-1] >= required].max()
