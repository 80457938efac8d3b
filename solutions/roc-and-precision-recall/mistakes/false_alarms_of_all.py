"""The false alarms are divided by all the cases. The false positive rate is their share of the negatives."""


def roc_points(actual, scores, thresholds):
    false_rates = [((scores >= cut) & (actual == 0)).mean() for cut in thresholds]
    return false_rates, [(scores[actual == 1] >= cut).mean() for cut in thresholds]
