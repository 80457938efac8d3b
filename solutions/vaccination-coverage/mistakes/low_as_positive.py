"""These are the probabilities of low coverage. High must be the label 1, which is then the second column of
`predict_proba`.
"""

from sklearn.linear_model import LogisticRegression


def high_probabilities(train, new, cutoff):
    features = ["spending", "literacy", "rural"]
    model = LogisticRegression().fit(train[features], train["coverage"] >= cutoff)
    return model.predict_proba(new[features])[:, 0]
