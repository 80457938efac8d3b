"""The answer does not change with the training countries, so the function probably uses a frame or a model
from higher up in your script. Fit to the `train` that is passed in.
"""

from country_data import load_countries
from sklearn.linear_model import LinearRegression, LogisticRegression


def high_probabilities(train, new, cutoff):
    data, features = load_countries(), ["spending", "literacy", "rural"]
    model = LogisticRegression().fit(data[features], data["coverage"] >= cutoff)
    return model.predict_proba(new[features])[:, 1]


def predicted_coverage(train, new):
    data, features = load_countries(), ["spending", "literacy", "rural"]
    return LinearRegression().fit(data[features], data["coverage"]).predict(new[features]).clip(0, 100)
