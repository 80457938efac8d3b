"""These are the smallest."""


def largest(lines, count):
    return totals(lines).nsmallest(count).index.tolist()  # noqa: F821
