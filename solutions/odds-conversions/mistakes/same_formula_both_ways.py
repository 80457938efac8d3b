"""This comes to the formula that makes odds, but here the odds are what you are given. Odds of 4 are four
successes and one failure, so five tries in all."""


def odds_to_probability(odds):
    return odds / (1 - odds)
