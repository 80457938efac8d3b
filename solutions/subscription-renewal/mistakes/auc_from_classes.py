"""The accuracy and the baseline are right, but the AUC comes from the predicted classes, which throw the
ranking away. Work it out from the probabilities.
"""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def holdout_report(train, test):
    X = pd.get_dummies(train[["months", "logins", "tickets", "plan"]], drop_first=True)
    predicted = LogisticRegression().fit(X, train["renewed"] == "No").predict(pd.get_dummies(test)[X.columns])
    left = test["renewed"] == "No"
    baseline = (test["renewed"] == train["renewed"].mode()[0]).mean()
    return {
        "accuracy": (predicted == left).mean(),
        "baseline": baseline,
        "auc": roc_auc_score(left, predicted),
    }
