"""fp and fn have changed places, as they do when actual and predicted are swapped. A false positive is a week
that went Down when the model said Up."""

from sklearn.metrics import confusion_matrix


def confusion_counts(actual, predicted):
    tn, fp, fn, tp = confusion_matrix(predicted, actual, labels=["Down", "Up"]).ravel()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
