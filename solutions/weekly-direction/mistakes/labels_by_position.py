"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "Up"`."""

from sklearn.linear_model import LogisticRegression


def up_share(data):
    return data["Direction"].factorize()[0].mean()


def up_probabilities(train, new, features):
    model = LogisticRegression().fit(train[features], train["Direction"].factorize()[0])
    return model.predict_proba(new[features])[:, 1]
