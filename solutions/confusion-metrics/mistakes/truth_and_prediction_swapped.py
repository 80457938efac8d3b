"""The truth and the prediction have changed places, so false alarms count as misses and precision reads as
recall. If you use scikit-learn's metrics, they all take the truth first.
"""

from sklearn.metrics import classification_report, confusion_matrix


def confusion_table(actual, predicted):
    return confusion_matrix(predicted, actual, labels=[0, 1])


def normalised_table(actual, predicted):
    return confusion_matrix(predicted, actual, labels=[0, 1], normalize="true")


def class_report(actual, predicted, label):
    return classification_report(predicted, actual, output_dict=True, zero_division=0)[label]
