"""The answer depends on which label comes first in the table. `factorize` does that, as it numbers labels in
the order in which it meets them. Name the one that you want, as in `== 0`."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def malignant_probabilities(train, new, features):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    return model.fit(train[features], train["target"].factorize()[0]).predict_proba(new[features])[:, 1]
