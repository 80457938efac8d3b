"""Plain counting, and a statsmodels fit."""

from collections import Counter

import statsmodels.api as sm


def confusion_table(actual, predicted):
    counts = Counter(zip(actual, predicted, strict=True))
    return [[counts[truth, guess] for guess in (0, 1)] for truth in (0, 1)]


def error_counts(actual, predicted):
    (_, fp), (fn, _) = confusion_table(actual, predicted)
    return [fp, fn]


def normalised_table(actual, predicted):
    return [[cell / max(sum(row), 1) for cell in row] for row in confusion_table(actual, predicted)]


def class_report(actual, predicted, label):
    (_, fp), (fn, tp) = confusion_table(actual == label, predicted == label)
    f1 = 2 * tp / (2 * tp + fp + fn)
    return {"precision": tp / max(tp + fp, 1), "recall": tp / (tp + fn), "f1-score": f1, "support": tp + fn}


def default_table(data, threshold):
    defaulted = data["default"] == "Yes"
    fit = sm.Logit(defaulted, sm.add_constant(data["balance"])).fit(disp=False)
    return confusion_table(defaulted, fit.predict() >= threshold)
