"""Tables as DataFrames, and a scaled pipeline."""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def confusion_table(actual, predicted):
    return pd.crosstab(actual, predicted).reindex(index=[0, 1], columns=[0, 1], fill_value=0)


def default_table(data, threshold):
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(data[["balance"]], data["default"])
    flagged = model.predict_proba(data[["balance"]])[:, 1] >= threshold
    return confusion_table((data["default"] == "Yes").astype(int), flagged.astype(int))
