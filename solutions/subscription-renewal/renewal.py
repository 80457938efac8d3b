"""From last year's renewals to next month's call list. Leaving is the positive class."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def leaving_by_plan(history: pd.DataFrame) -> dict[str, float]:
    """The share of each plan's customers who left."""
    left = history["renewed"] == "No"
    return left.groupby(history["plan"]).mean().to_dict()


def encode(customers: pd.DataFrame) -> np.ndarray:
    # Naming the plans gives every frame the same columns, whichever plans it holds.
    dummies = [customers["plan"] == plan for plan in ("plus", "premium")]
    return np.column_stack([customers[["months", "logins", "tickets"]], *dummies])


def leaving_probabilities(history: pd.DataFrame, current: pd.DataFrame) -> np.ndarray:
    """P(leaving) for each row of `current`, from months, logins, tickets and plan dummies."""
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(encode(history), history["renewed"] == "No")
    return model.predict_proba(encode(current))[:, 1]


def holdout_report(train: pd.DataFrame, test: pd.DataFrame) -> dict[str, float]:
    """accuracy, baseline and auc on `test`, with all learning done on `train`."""
    left = test["renewed"] == "No"
    probabilities = leaving_probabilities(train, test)
    majority = train["renewed"].value_counts().idxmax()
    return {
        "accuracy": float(np.mean((probabilities >= 0.5) == left)),
        "baseline": float(np.mean(test["renewed"] == majority)),
        "auc": roc_auc_score(left, probabilities),
    }


def rank_customers(customers: pd.DataFrame, probabilities: np.ndarray) -> list[int]:
    """All customer ids, the highest risk first; in a tie, the smaller id first."""
    scored = customers.assign(risk=probabilities)
    ranked = scored.sort_values(["risk", "customer_id"], ascending=[False, True])
    return ranked["customer_id"].tolist()


def choose_calls(
    customers: pd.DataFrame,
    probabilities: np.ndarray,
    save_rate: float,
    call_cost: float,
    max_calls: int,
) -> list[int]:
    """At most `max_calls` ids with an expected gain above 0: best first, then the smaller id."""
    gains = probabilities * save_rate * customers["annual_fee"].to_numpy() - call_cost
    worthwhile = gains > 0
    return rank_customers(customers[worthwhile], gains[worthwhile])[:max_calls]
