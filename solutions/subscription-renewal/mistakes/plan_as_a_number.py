"""The plans are coded as 0, 1 and 2, which forces the risk on "plus" to lie between the other two. Give the
plans dummy columns.
"""

from sklearn.linear_model import LogisticRegression


def leaving_probabilities(history, current):
    def features(customers):
        plan = customers["plan"].map({"basic": 0, "plus": 1, "premium": 2})
        return customers[["months", "logins", "tickets"]].assign(plan=plan)

    model = LogisticRegression().fit(features(history), history["renewed"] == "No")
    return model.predict_proba(features(current))[:, 1]
