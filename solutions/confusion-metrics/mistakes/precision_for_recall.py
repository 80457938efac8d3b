"""Precision and recall have changed places. Precision divides by everything that was flagged, and recall by
everything that really is positive.
"""


def summary_metrics(tn, fp, fn, tp):
    fractions = {
        "accuracy": (tp + tn, tn + fp + fn + tp),
        "precision": (tp, tp + fn),
        "recall": (tp, tp + fp),
        "specificity": (tn, tn + fp),
        "f1": (2 * tp, 2 * tp + fp + fn),
    }
    return {name: top / bottom if bottom else 0.0 for name, (top, bottom) in fractions.items()}
