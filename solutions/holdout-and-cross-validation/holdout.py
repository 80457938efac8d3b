"""Score a default model on customers that it has not seen."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def split_customers(
    data: pd.DataFrame,
    test_share: float,
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """(train, test): a random split that the same seed repeats."""
    train, test = train_test_split(data, test_size=test_share, random_state=seed)
    return train, test


def baseline_accuracy(train: pd.DataFrame, test: pd.DataFrame) -> float:
    """The accuracy on `test` of always predicting the commoner outcome of `train`."""
    majority = train["default"].value_counts().idxmax()
    return float((test["default"] == majority).mean())


def fill_incomes(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    """The incomes of `test`, with the missing ones filled by a median that leaks nothing."""
    return test["income"].fillna(train["income"].median())


def encode(data: pd.DataFrame, features: list[str]) -> np.ndarray:
    return data.assign(student=data["student"] == "Yes")[features].to_numpy(dtype=float)


def holdout_score(train: pd.DataFrame, test: pd.DataFrame, features: list[str]) -> float:
    """The accuracy on `test` of a logistic regression fitted to `train`."""
    # Inside a pipeline, the scaler too learns from the training rows alone.
    model = make_pipeline(StandardScaler(), LogisticRegression(C=np.inf))
    model.fit(encode(train, features), train["default"] == "Yes")
    predicted = model.predict(encode(test, features))
    return float((predicted == (test["default"] == "Yes")).mean())


def fold_rows(n_rows: int, k: int) -> list[list[int]]:
    """The row positions in each of k consecutive folds; the first folds take any remainder."""
    return [fold.tolist() for fold in np.array_split(np.arange(n_rows), k)]


def cross_validated_scores(data: pd.DataFrame, features: list[str], k: int) -> list[float]:
    """The accuracy on each of those folds of a model fitted to all the other rows."""
    scores = []
    for fold in fold_rows(len(data), k):
        held_out = np.isin(np.arange(len(data)), fold)
        scores.append(holdout_score(data[~held_out], data[held_out], features))
    return scores
