"""Convert between probability, odds and log-odds."""

import math


def probability_to_odds(p: float) -> float:
    """The odds of an event with probability p."""
    if not 0 <= p <= 1:
        raise ValueError(f"a probability lies between 0 and 1, not at {p}")
    return math.inf if p == 1 else p / (1 - p)


def odds_to_probability(odds: float) -> float:
    """The probability of an event with these odds."""
    if odds < 0:
        raise ValueError(f"odds cannot be negative, as {odds} is")
    return 1.0 if odds == math.inf else odds / (1 + odds)


def probability_to_log_odds(p: float) -> float:
    """The natural logarithm of the odds."""
    odds = probability_to_odds(p)
    return -math.inf if odds == 0 else math.log(odds)


def log_odds_to_probability(z: float) -> float:
    """The probability of an event with log-odds z."""
    # Two forms of one formula, so that math.exp never gets a large positive number and overflows.
    if z > 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def scale_odds(p: float, factor: float) -> float:
    """The probability after the odds of p are multiplied by factor."""
    return odds_to_probability(probability_to_odds(p) * factor)
