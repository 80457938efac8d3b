"""Everyone gets the same probability here: the share of defaulters in the whole table. Fit the model, and
let it give each kind of customer their own."""


def default_probabilities(data, incomes):
    return [(data["default"] == "Yes").mean()] * len(incomes)


def student_default_probabilities(data):
    return [(data["default"] == "Yes").mean()] * 2
