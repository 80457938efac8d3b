"""These scores leave out the intercept. Add it once to each customer's weighted sum."""


def linear_scores(rows, intercept, weights):
    return [sum(x * w for x, w in zip(row, weights, strict=True)) for row in rows]
