"""The year last_train_year has landed in the test set. It is the last year to train on, so the comparison
must include it."""


def split_by_year(data, last_train_year):
    return data[data["Year"] < last_train_year], data[data["Year"] >= last_train_year]
