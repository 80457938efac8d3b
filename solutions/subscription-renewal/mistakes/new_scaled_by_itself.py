"""The new customers were standardised with their own means and standard deviations, so the model reads them on
another scale than it learnt. Fit the scaler once, on the training rows, and use `transform` for the rest. A
pipeline does this for you."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def leaving_probabilities(history, current):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(encode(history)), history["renewed"] == "No")
    return model.predict_proba(scaler.fit_transform(encode(current)))[:, 1]
