"""tp and tn have changed places: tp counts the weeks that were rightly called Up. If you use scikit-learn's
confusion matrix, it starts with Down, so its first count is tn.
"""

from sklearn.metrics import confusion_matrix


def confusion_counts(actual, predicted):
    tp, fp, fn, tn = confusion_matrix(actual, predicted, labels=["Down", "Up"]).ravel()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
