"""When the rows do not divide evenly, the last few end up in no fold. Give one more row to each of the
first folds until none is left.
"""


def fold_rows(n_rows, k):
    size = n_rows // k
    return [list(range(fold * size, (fold + 1) * size)) for fold in range(k)]
