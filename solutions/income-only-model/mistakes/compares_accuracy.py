"""This says "balance" wherever defaults are rare. That happens when the models are compared by their predicted
classes: both predict "No" for everyone, so they tie on accuracy, and on the AUC of `predict` too. Give log loss
or AUC the probabilities from `predict_proba`."""


def stronger_predictor(data):
    def accuracy(name):
        return fit_default(data, data[[name]]).score(data[[name]], data["default"] == "Yes")

    return max(["balance", "income"], key=accuracy)
