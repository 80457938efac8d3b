"""This goes wrong where defaults are rare. Both models then predict "No" for everyone, so their accuracies
tie and "income" wins by default. Compare log loss or AUC instead."""


def stronger_predictor(data):
    def accuracy(name):
        return fit_default(data, data[[name]]).score(data[[name]], data["default"] == "Yes")

    return max(["income", "balance"], key=accuracy)
