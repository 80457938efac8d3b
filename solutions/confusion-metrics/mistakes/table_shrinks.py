"""When only one class occurs, your table shrinks to a single cell. Name both classes, so that the missing
one gets its zeros.
"""

from sklearn.metrics import confusion_matrix


def confusion_table(actual, predicted):
    return confusion_matrix(actual, predicted)


def normalised_table(actual, predicted):
    return confusion_matrix(actual, predicted, normalize="true")
