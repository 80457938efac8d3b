"""Convert between probability, odds and log-odds."""

# The last task, edge_cases, is about the ends of each scale. Get the formulas right first.


def probability_to_odds(p: float) -> float:
    """The odds of an event with probability p: 0.2 gives 0.25.

    Edge cases: p = 1 gives math.inf, and p outside 0..1 raises ValueError.
    """
    # TODO
    raise NotImplementedError


def odds_to_probability(odds: float) -> float:
    """The probability of an event with these odds: 0.25 gives 0.2.

    Edge cases: math.inf gives 1, and negative odds raise ValueError.
    """
    # TODO
    raise NotImplementedError


def probability_to_log_odds(p: float) -> float:
    """The natural logarithm of the odds: 0.2 gives -1.386...

    Edge cases: 0 gives -math.inf, 1 gives math.inf, and p outside 0..1 raises ValueError.
    """
    # TODO
    raise NotImplementedError


def log_odds_to_probability(z: float) -> float:
    """The probability of an event with log-odds z: 0 gives 0.5.

    Edge cases: -1000 and -math.inf give 0, while 1000 and math.inf give 1.
    """
    # TODO
    raise NotImplementedError


def scale_odds(p: float, factor: float) -> float:
    """The probability after the odds of p are multiplied by factor: (0.2, 2) gives 0.333...

    Edge cases: 0 and 1 stay as they are, and p outside 0..1 raises ValueError.
    """
    # TODO
    raise NotImplementedError
