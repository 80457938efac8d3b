"""scikit-learn throughout, with its default penalty and text labels."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix


def up_probabilities(train, new, features):
    return LogisticRegression().fit(train[features], train["Direction"]).predict_proba(new[features])[:, 1]


def confusion_counts(actual, predicted):
    tn, fp, fn, tp = confusion_matrix(actual, predicted, labels=["Down", "Up"]).ravel()
    return {"tn": tn, "fp": fp, "fn": fn, "tp": tp}


def holdout_accuracy(data, features, last_train_year):
    train, test = split_by_year(data, last_train_year)
    model = LogisticRegression().fit(train[features], train["Direction"])
    return model.score(test[features], test["Direction"])
