"""Outcomes with predicted probabilities, for the suites that judge a model instead of fitting one."""

import numpy as np
from reworked import real_default

from grader.testing import once


@once
def scored_default() -> tuple[np.ndarray, np.ndarray]:
    """Who defaulted, and the textbook's balance model's probability for each customer."""
    data = real_default()
    log_odds = -10.6513 + 0.005499 * data["balance"].to_numpy()
    return (data["default"] == "Yes").to_numpy(dtype=int), 1 / (1 + np.exp(-log_odds))


@once
def scored_cases(
    seed: int, rows: int = 400, *, base: float = -1.0, spread: float = 1.5, bias: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """Simulated outcomes and their probabilities, which are too high by `bias` in log-odds."""
    rng = np.random.default_rng(seed)
    log_odds = rng.normal(base, spread, rows)
    actual = rng.random(rows) < 1 / (1 + np.exp(-log_odds))
    return actual.astype(int), 1 / (1 + np.exp(-log_odds - bias))
