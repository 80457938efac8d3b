"""These are classes, such as scikit-learn's predict gives. A curve needs scores that it can cut at any threshold:
ask the model for probabilities.
"""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def malignant_probabilities(train, new, features):
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(train[features], 1 - train["target"])
    return model.predict(new[features])
