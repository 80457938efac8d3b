"""This picks the weaker column every time, so the comparison comes out backwards. A lower log loss is better,
but a higher AUC is, and both need the probability of "Yes".
"""


def stronger_predictor(data):
    return data[["balance", "income"]].corrwith(data["default"] == "Yes").abs().idxmin()
