"""The two probabilities are right, but in the wrong order. The non-student comes first."""


def student_default_probabilities(data):
    rates = (data["default"] == "Yes").groupby(data["student"], observed=True).mean()
    return rates["Yes"], rates["No"]
