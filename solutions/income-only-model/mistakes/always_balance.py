"""This says "balance" even for a bank where income tells far more. See that the choice rests on the two fits
to `data`, by a measure that does not depend on units. Log loss and AUC do not, but raw coefficients do."""


def stronger_predictor(data):
    return max(["balance", "income"], key=lambda name: abs(fit_default(data, data[[name]]).coef_[0, 0]))
