"""class_weight="balanced" makes the model act as if the market fell as often as it rose, which
shifts every probability. Leave it out."""

from sklearn.linear_model import LogisticRegression


def up_probabilities(train, new, features):
    model = LogisticRegression(class_weight="balanced")
    model.fit(train[features], train["Direction"] == "Up")
    return model.predict_proba(new[features])[:, 1]
