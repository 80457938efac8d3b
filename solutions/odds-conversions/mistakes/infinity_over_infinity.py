"""Infinite odds mean a certain event, but the formula divides infinity by infinity, which is nan. Give that
case its own answer before you divide."""


def odds_to_probability(odds):
    if odds < 0:
        raise ValueError(odds)
    return odds / (1 + odds)
