"""This picks the weaker column every time. Check which way your measure runs: a lower log loss is better, but
a higher AUC is."""


def stronger_predictor(data):
    return data[["balance", "income"]].corrwith(data["default"] == "Yes").abs().idxmin()
