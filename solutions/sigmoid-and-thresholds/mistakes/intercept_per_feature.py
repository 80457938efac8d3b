"""The intercept was added once for every feature. Move it outside the sum, so that each customer
gets it once."""


def linear_scores(rows, intercept, weights):
    return [sum(intercept + x * w for x, w in zip(row, weights, strict=True)) for row in rows]
