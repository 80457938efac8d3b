"""Hidden suite for the confusion matrix and its metrics."""

import confusion
import numpy as np
import pytest
from course_checks import expect
from min_max import shrunk_risks
from reworked import real_default, reworked_default
from scored import scored_cases

from grader.testing import once, show_grid

CASES = ["mixed", "no positives", "only positives", "only negatives, some flagged", "nothing flagged"]


def outcomes(case):
    if case == "mixed":
        actual, probabilities = scored_cases(11, 60)
        return actual, (probabilities >= 0.35).astype(int)
    if case == "only negatives, some flagged":
        return np.zeros(5, dtype=int), np.array([1, 0, 0, 1, 0])
    if case == "nothing flagged":
        return np.array([1, 0, 0, 1, 0]), np.zeros(5, dtype=int)
    return np.full(5, int(case == "only positives")), np.full(5, int(case == "only positives"))


def expect_table(got, want, **tolerance):
    rows, columns = ["actual 0", "actual 1"], ["predicted 0", "predicted 1"]
    show_grid("Confusion matrix", yours=got, expected=want, rows=rows, columns=columns)
    expect(got, want, **tolerance)


@pytest.mark.task("confusion_table")
@pytest.mark.parametrize("case", CASES)
def test_confusion_table(reference, case):
    expect_table(confusion.confusion_table(*outcomes(case)), reference.confusion_table(*outcomes(case)))


@pytest.mark.task("error_counts")
@pytest.mark.parametrize("case", CASES)
def test_error_counts(reference, case):
    expect(confusion.error_counts(*outcomes(case)), reference.error_counts(*outcomes(case)))


@pytest.mark.task("summary_metrics")
@pytest.mark.parametrize(
    "counts",
    [(9625, 42, 233, 100), (31, 17, 3, 8), (6, 0, 0, 5), (40, 0, 7, 0), (12, 3, 0, 0), (0, 0, 2, 9), (0, 0, 0, 0)],
)
def test_summary_metrics(reference, counts):
    expect(confusion.summary_metrics(*counts), reference.summary_metrics(*counts), abs=1e-4)


@pytest.mark.task("normalised_table")
@pytest.mark.parametrize("case", CASES)
def test_normalised_table(reference, case):
    got = confusion.normalised_table(*outcomes(case))
    expect_table(got, reference.normalised_table(*outcomes(case)), abs=1e-4)


def tickets():
    """One label is never predicted, and another is only predicted."""
    actual = ["billing"] * 7 + ["login"] * 5 + ["refund"] * 2
    predicted = ["account"] + ["billing"] * 3 + ["login"] * 7 + ["billing", "login", "login"]
    return np.array(actual[::-1]), np.array(predicted[::-1])  # so the labels do not come in alphabetical order


@pytest.mark.task("class_report")
@pytest.mark.parametrize("label", ["login", "refund"])
def test_class_report(reference, label):
    expect(confusion.class_report(*tickets(), label), reference.class_report(*tickets(), label), abs=1e-4)


@once
def shrunk_table(bank, threshold):
    X, y = bank()[["balance"]], bank()["default"] == "Yes"
    return np.bincount(2 * y + (shrunk_risks(X, y, X) >= threshold), minlength=4).reshape(2, 2)


def other_bank():
    return reworked_default(61, base=-1.5, balance=1.4)


@pytest.mark.task("default_table")
def test_default_table_on_the_real_customers(reference):
    got = confusion.default_table(real_default(), 0.5)
    want = reference.default_table(real_default(), 0.5)
    expect_table(got, want, abs=10, shrunk=lambda: shrunk_table(real_default, 0.5))


@pytest.mark.task("default_table")
def test_default_table_on_other_customers(reference):
    got = confusion.default_table(other_bank(), 0.15)
    want = reference.default_table(other_bank(), 0.15)
    expect_table(got, want, abs=10, shrunk=lambda: shrunk_table(other_bank, 0.15))
