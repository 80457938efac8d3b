"""tp and tn have changed places. scikit-learn's confusion matrix starts with Down, so its first
count is tn and its last is tp."""

from sklearn.metrics import confusion_matrix


def confusion_counts(actual, predicted):
    tp, fp, fn, tn = confusion_matrix(actual, predicted, labels=["Down", "Up"]).ravel()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
