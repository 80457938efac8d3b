"""A model gives answers like these when it learnt from standardised columns, and is then asked about raw ones.
If you scaled, put the new countries through the same scaler's `transform`, or use a pipeline, which does this
for you."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def high_probabilities(train, new, cutoff):
    scaler = StandardScaler()
    model = LogisticRegression().fit(scaler.fit_transform(train[FEATURES]), label_high(train, cutoff))
    return model.predict_proba(np.asarray(new[FEATURES]))[:, 1]
