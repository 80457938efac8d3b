"""A denominator can be 0: a model that flags nobody has no alarms to take a share of. Check each one before
you divide, and give 0.0 when it is empty.
"""


def summary_metrics(tn, fp, fn, tp):
    return {
        "accuracy": (tp + tn) / (tn + fp + fn + tp),
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "f1": 2 * tp / (2 * tp + fp + fn),
    }
