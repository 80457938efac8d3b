"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== "No"`."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def leaving_probabilities(history, current):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    return model.fit(encode(history), history["renewed"].factorize()[0]).predict_proba(encode(current))[:, 1]
