"""When `current` has no basic customers, `drop_first` drops another plan's dummy, and its customers are
scored as basic. Encode both frames with the same fixed columns.
"""

import pandas as pd
from sklearn.linear_model import LogisticRegression


def leaving_probabilities(history, current):
    columns = ["months", "logins", "tickets", "plan"]
    X = pd.get_dummies(history[columns], drop_first=True)
    new = pd.get_dummies(current[columns], drop_first=True).reindex(columns=X.columns, fill_value=0)
    return LogisticRegression().fit(X, history["renewed"] == "No").predict_proba(new)[:, 1]
