"""A probability that equals the threshold is left out. In this course it is flagged."""


def total_cost(actual, probabilities, threshold, fp_cost, fn_cost):
    flagged = probabilities > threshold
    return (flagged > actual).sum() * fp_cost + (flagged < actual).sum() * fn_cost
