"""The answer does not change with the history, so the function probably uses a frame or a model from higher
up in your script. Fit to the `history` that is passed in.
"""

import pandas as pd
from renewal_data import load_history
from sklearn.linear_model import LogisticRegression


def leaving_probabilities(history, current):
    last_year = load_history()
    X = pd.get_dummies(last_year[["months", "logins", "tickets", "plan"]], drop_first=True)
    new = pd.get_dummies(current).reindex(columns=X.columns, fill_value=0)
    return LogisticRegression().fit(X, last_year["renewed"] == "No").predict_proba(new)[:, 1]
