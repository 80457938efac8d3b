"""This model has no intercept, so it cannot learn that the market usually rises. statsmodels' Logit and GLM
add none by themselves: use sm.add_constant on the features, both to fit and to predict."""

from sklearn.linear_model import LogisticRegression


def up_probabilities(train, new, features):
    model = LogisticRegression(fit_intercept=False, C=1e6).fit(train[features], train["Direction"])
    return model.predict_proba(new[features])[:, 1]
