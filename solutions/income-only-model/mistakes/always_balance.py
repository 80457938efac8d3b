"""This says "balance" even for a bank where income tells far more. That happens when the answer does not come
from `data`, or when raw coefficients are compared, as they depend on units. Compare log loss or AUC."""


def stronger_predictor(data):
    return max(["balance", "income"], key=lambda name: abs(fit_default(data, data[[name]]).coef_[0, 0]))
