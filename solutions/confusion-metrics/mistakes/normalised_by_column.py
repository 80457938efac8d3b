"""Your columns add up to 1, where the rows should. Divide each cell by the total of its actual class."""

from sklearn.metrics import confusion_matrix


def normalised_table(actual, predicted):
    return confusion_matrix(actual, predicted, labels=[0, 1], normalize="pred")
