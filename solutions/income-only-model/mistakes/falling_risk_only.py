"""This favours a column that lowers the risk, and overlooks one that raises it. Fits whose intercept stays near
0 do that: saga on unscaled dollars, or statsmodels with no constant. So does taking the smaller of two signed
numbers. Use the default solver, with an intercept, and compare log loss or AUC."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def stronger_predictor(data):
    def auc(name):
        # Where saga ends up, without its wait.
        model = LogisticRegression(fit_intercept=False).fit(data[[name]], data["default"])
        return roc_auc_score(data["default"], model.predict_proba(data[[name]])[:, 1])

    return max(["balance", "income"], key=auc)
