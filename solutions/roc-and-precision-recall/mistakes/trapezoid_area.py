"""The AUC is right, but your second area joins the precision-recall points with straight lines, which no
threshold achieves. Average precision adds up steps, and scikit-learn has a function for it.
"""

from sklearn.metrics import auc, precision_recall_curve, roc_auc_score


def curve_areas(actual, scores):
    precisions, recalls, _ = precision_recall_curve(actual, scores)
    return roc_auc_score(actual, scores), auc(recalls, precisions)
