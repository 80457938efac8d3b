"""Public checks for the confusion matrix and its metrics."""

import confusion
import numpy as np
import pytest
from course_checks import expect
from course_data import load_default

from grader.testing import once

customers = once(load_default)


def ten_customers():
    return np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1]), np.array([0, 0, 0, 0, 1, 0, 0, 1, 1, 1])


@pytest.mark.task("confusion_table")
def test_table_of_ten_customers():
    expect(confusion.confusion_table(*ten_customers()), [[4, 1], [2, 3]])


@pytest.mark.task("confusion_table")
def test_table_with_no_defaults():
    expect(confusion.confusion_table(np.array([0, 0]), np.array([0, 0])), [[2, 0], [0, 0]])


@pytest.mark.task("error_counts")
def test_errors_among_ten_customers():
    expect(confusion.error_counts(*ten_customers()), (1, 2))


@pytest.mark.task("summary_metrics")
def test_the_worked_example():
    want = {"accuracy": 0.91, "precision": 6 / 11, "recall": 0.6, "specificity": 85 / 90, "f1": 12 / 21}
    expect(confusion.summary_metrics(85, 5, 4, 6), want, abs=1e-4)


@pytest.mark.task("summary_metrics")
def test_a_model_that_raises_no_alarm():
    want = {"accuracy": 0.9, "precision": 0.0, "recall": 0.0, "specificity": 1.0, "f1": 0.0}
    expect(confusion.summary_metrics(90, 0, 10, 0), want, abs=1e-4)


@pytest.mark.task("normalised_table")
def test_shares_of_ten_customers():
    expect(confusion.normalised_table(*ten_customers()), [[0.8, 0.2], [0.4, 0.6]], abs=1e-4)


@pytest.mark.task("normalised_table")
def test_shares_with_no_defaults():
    expect(confusion.normalised_table(np.array([0, 0]), np.array([0, 1])), [[0.5, 0.5], [0, 0]], abs=1e-4)


@pytest.mark.task("class_report")
def test_report_on_billing_tickets():
    actual = np.array(["billing", "billing", "login", "refund"])
    predicted = np.array(["billing", "login", "login", "login"])
    want = {"precision": 1.0, "recall": 0.5, "f1-score": 2 / 3, "support": 2}
    expect(confusion.class_report(actual, predicted, "billing"), want, abs=1e-4)


@pytest.mark.task("default_table")
@pytest.mark.parametrize(("threshold", "table"), [(0.5, [[9625, 42], [233, 100]]), (0.2, [[9404, 263], [134, 199]])])
def test_all_customers(threshold, table):
    shrunk = {0.5: [[9647, 20], [262, 71]], 0.2: [[9436, 231], [141, 192]]}
    expect(confusion.default_table(customers(), threshold), table, abs=10, shrunk=lambda: shrunk[threshold])


@pytest.mark.task("default_table")
def test_only_the_data_passed_in_is_counted():
    table = confusion.default_table(customers().head(3000), 0.5)
    expect(np.asarray(table).sum(), 3000, what="the number of customers in the table, when `data` has 3,000")
