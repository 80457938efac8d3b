"""Each error is charged at the other's price. `fp_cost` is for a flagged case whose outcome is 0, and
`fn_cost` for a positive that was not flagged.
"""


def total_cost(actual, probabilities, threshold, fp_cost, fn_cost):
    flagged = probabilities >= threshold
    return (flagged > actual).sum() * fn_cost + (flagged < actual).sum() * fp_cost
