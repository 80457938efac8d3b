"""This overlooks a column that lowers the risk. A steep fall tells defaulters apart as well as a steep rise
does, so ignore the sign, or compare the two fitted models by log loss or AUC."""


def stronger_predictor(data):
    return data[["balance", "income"]].corrwith(data["default"] == "Yes").idxmax()
