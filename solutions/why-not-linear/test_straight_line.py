"""Hidden suite. Least squares has one answer, so tolerances are tight."""

import pytest
import straight_line
from course_checks import expect
from reworked import real_default, reworked_default

from grader.testing import show_curve

BALANCES = (0, 350.5, 1200, 2600, 9500)


def risky_bank():
    return reworked_default(11, 800, base=-0.4, balance=2)


@pytest.mark.task("line_coefficients")
@pytest.mark.parametrize("bank", [real_default, risky_bank])
def test_coefficients(reference, bank):
    expect(straight_line.line_coefficients(bank()), reference.line_coefficients(bank()), rel=5e-4)


@pytest.mark.task("line_predictions")
def test_predictions(reference):
    want = reference.line_predictions(real_default(), list(BALANCES))
    got = straight_line.line_predictions(real_default(), list(BALANCES))
    axes = {"xlabel": "balance", "ylabel": "prediction"}
    show_curve("The straight line", yours=(BALANCES, got), expected=(BALANCES, want), **axes)
    expect(got, want, rel=5e-4)


@pytest.mark.task("line_predictions")
def test_predictions_for_another_bank_in_any_order(reference):
    want = reference.line_predictions(risky_bank(), [2400, 15, 910, 15])
    expect(straight_line.line_predictions(risky_bank(), [2400, 15, 910, 15]), want, rel=5e-4)


@pytest.mark.task("count_impossible")
@pytest.mark.parametrize(
    "predictions",
    [(-0.2, 0.0, 0.3, 1.0, 1.4, -1e-7, -3.0), (0.2, 0.9, 0.0001), (1.0000001, 2.5, 0.5, 1.2, -0.4)],
)
def test_counts(reference, predictions):
    expect(straight_line.count_impossible(list(predictions)), reference.count_impossible(list(predictions)))


@pytest.mark.task("cutoff_shift")
@pytest.mark.parametrize(
    ("balances", "defaulted", "far_balance"),
    [
        ((200, 600, 900, 1400, 1700, 2100), (0, 0, 0, 1, 1, 1), 15_000),
        ((1850.5, 310, 1220, 760, 1540, 95, 990, 310), (1, 0, 1, 0, 0, 0, 0, 0), 8200.5),
        ((400, 800, 1300, 1900, 2300), (0, 0, 0, 0, 1), 3000),
    ],
    ids=["even", "overlapping", "moves_down"],
)
def test_shift(reference, balances, defaulted, far_balance):
    want = reference.cutoff_shift(list(balances), list(defaulted), far_balance)
    expect(straight_line.cutoff_shift(list(balances), list(defaulted), far_balance), want, rel=5e-4)
