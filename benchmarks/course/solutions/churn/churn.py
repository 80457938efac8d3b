import pandas as pd
from sklearn.linear_model import LogisticRegression


def lift(rate: float, base_rate: float) -> float:
    return rate / base_rate


def churn_rate(customers: pd.DataFrame) -> float:
    return customers["left"].mean()


def slope(customers: pd.DataFrame) -> float:
    return LogisticRegression().fit(customers[["months"]], customers["left"]).coef_[0, 0]


def accuracy(train: pd.DataFrame, test: pd.DataFrame) -> float:
    model = LogisticRegression().fit(train[["months"]], train["left"])
    return model.score(test[["months"]], test["left"])
