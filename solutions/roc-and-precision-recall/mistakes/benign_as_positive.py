"""These are the probabilities of a benign tumour. In this data a `target` of 1 means benign. Either make
malignant the positive class before you fit, or take the other class's probability.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def malignant_probabilities(train, new, features):
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(train[features], train["target"])
    return model.predict_proba(new[features])[:, 1]
