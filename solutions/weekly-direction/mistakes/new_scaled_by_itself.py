"""The later weeks were standardised with their own means and standard deviations, so the model reads them on
another scale than it learnt. Fit the scaler once, on the training weeks, and use `transform` for the rest. A
pipeline does this for you."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def up_probabilities(train, new, features):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(train[features]), train["Direction"])
    return model.predict_proba(scaler.fit_transform(new[features]))[:, 1]
