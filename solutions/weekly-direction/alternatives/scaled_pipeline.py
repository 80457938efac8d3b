"""A scaler and liblinear, on tables whose index starts again at 0."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def up_share(data):
    return data["Direction"].value_counts(normalize=True)["Up"]


def split_by_year(data, last_train_year):
    train = data.query("Year <= @last_train_year")
    return [train.reset_index(drop=True), data.drop(train.index).reset_index(drop=True)]


def up_probabilities(train, new, features):
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="liblinear"))
    return model.fit(train[features], train["Direction"]).predict_proba(new[features])[:, 1]
