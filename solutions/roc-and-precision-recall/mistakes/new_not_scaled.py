"""A model gives answers like these when it learnt from standardised columns, and is then asked about raw ones.
If you scaled, put the rows of `new` through the same scaler's `transform`, or use a pipeline, which does this
for you."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def malignant_probabilities(train, new, features):
    model = LogisticRegression().fit(StandardScaler().fit_transform(train[features]), train["target"] == 0)
    return model.predict_proba(np.asarray(new[features]))[:, 1]
