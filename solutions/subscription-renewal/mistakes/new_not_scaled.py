"""A model gives answers like these when it learnt from standardised columns, and is then asked about raw ones.
If you scaled, put the new customers through the same scaler's `transform`, or use a pipeline, which does this
for you."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def leaving_probabilities(history, current):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(encode(history)), history["renewed"] == "No")
    return model.predict_proba(np.asarray(encode(current)))[:, 1]
