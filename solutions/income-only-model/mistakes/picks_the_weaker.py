"""This picks the weaker column every time, so the comparison comes out backwards. Log loss is better when it is
lower, and AUC when it is higher. Both need the probability of "Yes".
"""


def stronger_predictor(data):
    return data[["balance", "income"]].corrwith(data["default"] == "Yes").abs().idxmin()
