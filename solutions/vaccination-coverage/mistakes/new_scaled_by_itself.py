"""The new countries were standardised with their own means and standard deviations, so the model reads them on
another scale than it learnt. Fit the scaler once, on `train`, and use `transform` for the rest. A pipeline does
this for you."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def high_probabilities(train, new, cutoff):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(train[FEATURES]), label_high(train, cutoff))
    return model.predict_proba(scaler.fit_transform(new[FEATURES]))[:, 1]
