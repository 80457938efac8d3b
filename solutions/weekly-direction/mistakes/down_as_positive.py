"""This treats "Down" as the positive class, where it should be "Up". If you let a library choose, mind that
labels sort alphabetically, so Down comes first: in column 0 of predict_proba, in a confusion matrix, and in a
statsmodels formula on a text target.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def up_share(data):
    return (data["Direction"] == "Down").mean()


def up_probabilities(train, new, features):
    return LogisticRegression().fit(train[features], train["Direction"]).predict_proba(new[features])[:, 0]


def confusion_counts(actual, predicted):
    tp, fn, fp, tn = confusion_matrix(actual, predicted, labels=["Down", "Up"]).ravel()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
