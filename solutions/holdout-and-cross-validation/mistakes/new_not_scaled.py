"""This scores as a model that predicts a default for everyone. That happens when it learnt from standardised
columns, and is then asked about raw ones. If you scaled, put the test rows through the same scaler's
`transform`, or use a pipeline, which does this for you."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def holdout_score(train, test, features):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(encode(train, features)), train["default"])
    return model.score(np.asarray(encode(test, features)), test["default"])
