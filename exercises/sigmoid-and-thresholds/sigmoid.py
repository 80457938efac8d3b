"""From score to probability to decision."""


def linear_scores(rows: list[list[float]], intercept: float, weights: list[float]) -> list[float]:
    """One score per row: the intercept, plus each feature value times its weight."""
    # TODO
    raise NotImplementedError


def sigmoid(scores: list[float]) -> list[float]:
    """The probability for each score."""
    # TODO
    raise NotImplementedError


def classify(probabilities: list[float], threshold: float) -> list[int]:
    """1 for each probability at or above the threshold, and 0 for the others."""
    # TODO
    raise NotImplementedError


def decision_boundary(intercept: float, slope: float, threshold: float) -> float:
    """The x at which the score intercept + slope * x gives a probability equal to the threshold."""
    # TODO
    raise NotImplementedError
