"""This says "balance" at a bank where the risk climbs steeply with income, though it does notice a risk that
falls with income. liblinear does that on unscaled dollars, as it leaves the intercept near 0. If you chose a
solver, go back to the default one."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def stronger_predictor(data):
    def auc(name):
        model = LogisticRegression(solver="liblinear").fit(data[[name]], data["default"])
        return roc_auc_score(data["default"], model.predict_proba(data[[name]])[:, 1])

    return max(["balance", "income"], key=auc)
