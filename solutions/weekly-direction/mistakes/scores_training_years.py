"""This is the accuracy on the weeks that the model was fitted on. Score it on the later weeks, which it has
never seen."""

from sklearn.linear_model import LogisticRegression


def holdout_accuracy(data, features, last_train_year):
    train, _ = split_by_year(data, last_train_year)
    model = LogisticRegression().fit(train[features], train["Direction"])
    return model.score(train[features], train["Direction"])
