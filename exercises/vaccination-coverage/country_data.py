"""Simulated countries. None is real, and the figures say nothing about real vaccination."""

import numpy as np
import pandas as pd


def load_countries() -> pd.DataFrame:
    """200 countries: country, spending, literacy, rural and coverage."""
    return simulate(seed=1, rows=200)


def simulate(
    seed: int,
    rows: int,
    *,
    base: float = 1.6,
    per_dollar: float = 0.05,
    per_literacy: float = 0.02,
    per_rural: float = -0.012,
) -> pd.DataFrame:
    """Countries whose coverage follows an S-curve, which flattens as it nears 100%."""
    # Unlike default_rng, RandomState draws the same numbers in every version of NumPy.
    random = np.random.RandomState(seed)
    spending = random.gamma(3, 4, rows).round(1)
    literacy = (100 * random.beta(6, 2, rows)).round(1)
    rural = (100 * random.beta(2, 2.5, rows)).round(1)
    score = base + per_dollar * (spending - 12) + per_literacy * (literacy - 75)
    score += per_rural * (rural - 45)
    coverage = 100 / (1 + np.exp(-score - random.normal(0, 0.7, rows)))
    return pd.DataFrame(
        {
            "country": [f"Country {number}" for number in range(1, rows + 1)],
            "spending": spending,
            "literacy": literacy,
            "rural": rural,
            "coverage": coverage.round().astype(int),
        }
    )
