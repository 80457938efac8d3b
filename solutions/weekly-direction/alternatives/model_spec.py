"""The textbook's way: ISLP's ModelSpec and a binomial GLM."""

import statsmodels.api as sm
from ISLP.models import ModelSpec


def up_probabilities(train, new, features):
    design = ModelSpec(features).fit(train)
    model = sm.GLM(train["Direction"] == "Up", design.transform(train), family=sm.families.Binomial())
    return model.fit().predict(design.transform(new))
