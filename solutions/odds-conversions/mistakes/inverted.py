"""These are the odds against the event: the ratio is upside down. Odds count successes for each failure,
so a likely event has odds above 1 and log-odds above 0."""

import math


def probability_to_odds(p):
    if not 0 <= p <= 1:
        raise ValueError(p)
    return math.inf if p == 0 else (1 - p) / p
