"""This says "income" wherever defaults are rare, even where the other column tells far more. Check that each
column is scored by its own model's probabilities. Predicted classes will not do, as both models then say "No" for
everyone and tie. Nor will the raw column, as the risk may fall with it."""


def stronger_predictor(data):
    def accuracy(name):
        return fit_default(data, data[[name]]).score(data[[name]], data["default"] == "Yes")

    return max(["income", "balance"], key=accuracy)
