"""When several thresholds cost the same, you return the first in the list. The task asks for the highest of
them.
"""


def cheapest_threshold(actual, probabilities, thresholds, fp_cost, fn_cost):
    def cost(threshold):
        flagged = probabilities >= threshold
        return (flagged > actual).sum() * fp_cost + (flagged < actual).sum() * fn_cost

    return min(thresholds, key=cost)
