"""The new customers were standardised with their own means and standard deviations, so the model reads them on
another scale than it learnt. Fit the scaler once, on `data`, and use `transform` for the rest. A pipeline does
this for you."""

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def compare_models(data, customers):
    def probabilities(columns):
        scaler = StandardScaler()
        model = LogisticRegression().fit(scaler.fit_transform(numeric(data, columns)), data["default"])
        return model.predict_proba(scaler.fit_transform(numeric(customers, columns)))[:, 1]

    return probabilities(["balance"]), probabilities(FEATURES)
