"""The new balances were standardised with their own means and standard deviations, so the model reads them on
another scale than it learnt. Fit the scaler once, on `data`, and use `transform` for the rest. A pipeline does
this for you."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def default_probabilities(data, balances):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(data[["balance"]]), data["default"])
    return model.predict_proba(scaler.fit_transform(as_column(balances)))[:, 1]
