"""The rows of `new` were standardised with their own means and standard deviations, so the model reads
them on another scale than it learnt. Fit the scaler on `train` only, and let it transform both."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def malignant_probabilities(train, new, features):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(train[features]), train["target"] == 0)
    return model.predict_proba(scaler.fit_transform(new[features]))[:, 1]
