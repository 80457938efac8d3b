"""A score that equals the threshold is left out. In this course it is flagged."""


def roc_points(actual, scores, thresholds):
    return [[(scores[actual == group] > threshold).mean() for threshold in thresholds] for group in (0, 1)]


def precision_recall_points(actual, scores, thresholds):
    precisions = [actual[scores > threshold].mean() for threshold in thresholds]
    return precisions, [(scores[actual == 1] > threshold).mean() for threshold in thresholds]
