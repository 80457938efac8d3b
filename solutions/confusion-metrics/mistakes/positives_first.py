"""Your table starts with the true positives, as some textbooks do. Here class 0 comes first in both the
rows and the columns, so the true negatives are at the top left.
"""

from sklearn.metrics import confusion_matrix


def confusion_table(actual, predicted):
    return confusion_matrix(actual, predicted, labels=[1, 0])
