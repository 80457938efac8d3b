"""scikit-learn's default solver and penalty, on text labels; predictors compared by AUC."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def fit_default(data, features):
    return LogisticRegression().fit(features, data["default"])


def stronger_predictor(data):
    def auc(name):
        scores = fit_default(data, data[[name]]).decision_function(data[[name]])
        return roc_auc_score(data["default"] == "Yes", scores)

    return "balance" if auc("balance") > auc("income") else "income"
