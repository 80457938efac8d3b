"""The textbook's way: ISLP's ModelSpec and a binomial GLM."""

import statsmodels.api as sm
from ISLP.models import ModelSpec


def compare_models(data, customers):
    def probabilities(columns):
        design = ModelSpec(columns).fit(data)
        model = sm.GLM(data["default"] == "Yes", design.transform(data), family=sm.families.Binomial())
        return model.fit().predict(design.transform(customers))

    return probabilities(["balance"]), probabilities(FEATURES)
