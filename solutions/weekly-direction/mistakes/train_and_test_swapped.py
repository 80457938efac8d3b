"""Train and test have changed places. The early years come first, and they are the ones to fit on."""


def split_by_year(data, last_train_year):
    return data[data["Year"] > last_train_year], data[data["Year"] <= last_train_year]
