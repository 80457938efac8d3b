"""Simulated customers of a made-up software firm. None of them is real."""

import numpy as np
import pandas as pd

FEE_PER_SEAT = {"basic": 60, "plus": 110, "premium": 180}


def load_history() -> pd.DataFrame:
    """2,000 customers whose subscriptions came up for renewal last year."""
    return simulate(seed=1, rows=2000)


def load_current() -> pd.DataFrame:
    """300 customers who decide next month, so there is no `renewed` column yet."""
    return simulate(seed=2, rows=300, first_id=5001).drop(columns="renewed")


def simulate(
    seed: int,
    rows: int,
    *,
    first_id: int = 1001,
    base: float = 0.9,
    per_month: float = -0.035,
    per_login: float = -0.13,
    per_ticket: float = 0.5,
    plus: float = -0.9,
    premium: float = 0.3,
) -> pd.DataFrame:
    """Customers whose log-odds of leaving are `base` plus the effects given."""
    # Unlike default_rng, RandomState draws the same numbers in every version of NumPy.
    random = np.random.RandomState(seed)
    plan = pd.Series(random.choice(list(FEE_PER_SEAT), rows, p=[0.45, 0.3, 0.25]))
    months = random.randint(1, 61, rows)
    logins = random.negative_binomial(3, 0.22, rows)
    tickets = random.poisson(1.3, rows)
    log_odds = base + per_month * months + per_login * logins + per_ticket * tickets
    log_odds = log_odds + plus * (plan == "plus") + premium * (plan == "premium")
    left = random.logistic(size=rows) < log_odds
    return pd.DataFrame(
        {
            "customer_id": first_id + np.arange(rows),
            "plan": plan,
            "months": months,
            "logins": logins,
            "tickets": tickets,
            "annual_fee": plan.map(FEE_PER_SEAT) * random.randint(1, 9, rows),
            "renewed": np.where(left, "No", "Yes"),
        }
    )
