"""Unscaled default fits, a stratified split, and scikit-learn's own folds."""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score, train_test_split


def split_customers(data, test_share, seed):
    return train_test_split(data, test_size=test_share, random_state=seed, stratify=data["default"])


def holdout_score(train, test, features):
    model = LogisticRegression().fit(pd.get_dummies(train[features], drop_first=True), train["default"])
    return model.score(pd.get_dummies(test[features], drop_first=True), test["default"])


def fold_rows(n_rows, k):
    return [fold for _, fold in KFold(k).split(range(n_rows))]


def cross_validated_scores(data, features, k):
    X = pd.get_dummies(data[features], drop_first=True)
    return cross_val_score(LogisticRegression(), X, data["default"], cv=KFold(k))
