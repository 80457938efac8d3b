"""The plain formulas cannot handle the ends of the scales: at p = 1 they divide by zero. Give each special
case in this task's prompt an `if` of its own, ahead of the formula."""

import math


def probability_to_odds(p):
    return p / (1 - p)


def odds_to_probability(odds):
    return odds / (1 + odds)


def log_odds_to_probability(z):
    return 1 / (1 + math.exp(-z))
