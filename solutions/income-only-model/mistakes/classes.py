"""These are predicted classes, not probabilities: scikit-learn's predict rounds each customer to the likelier
outcome. Ask for predict_proba instead. (A model fitted on scaled income also gives only 0 or 1 when it is
asked about unscaled dollars.)"""

import pandas as pd


def default_probabilities(data, incomes):
    return fit_default(data, data[["income"]]).predict(pd.DataFrame({"income": incomes})).astype(int)


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return tuple(model.predict(pd.DataFrame({"student": [False, True]})).astype(int))
