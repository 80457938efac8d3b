"""An unscaled pipeline with a dummy for every plan."""

from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def leaving_probabilities(history, current):
    columns = make_column_transformer((OneHotEncoder(), ["plan"]), ("passthrough", ["months", "logins", "tickets"]))
    model = make_pipeline(columns, LogisticRegression(max_iter=1000))
    return model.fit(history.drop(columns="renewed"), history["renewed"]).predict_proba(current)[:, 0]
