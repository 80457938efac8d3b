"""The answer is the same for any customers, so the function probably uses a frame or a model from higher up
in your script. Fit both models to the `data` that is passed in.
"""

from course_data import load_default
from sklearn.linear_model import LogisticRegression


def mean_probabilities(data):
    customers = load_default()
    X, y = customers[["balance"]], customers["default"] == "Yes"
    models = [LogisticRegression(class_weight=weights).fit(X, y) for weights in (None, "balanced")]
    return [model.predict_proba(X)[:, 1].mean() for model in models]
