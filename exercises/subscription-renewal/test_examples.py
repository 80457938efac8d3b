"""Public checks for the renewal project."""

import numpy as np
import pytest
import renewal
from course_checks import expect
from renewal_data import load_current, load_history

from grader.testing import once

history, current = once(load_history), once(load_current)


def four_customers():
    customers = current().head(4).assign(customer_id=[14, 13, 12, 11], annual_fee=[120, 900, 600, 480])
    return customers, np.array([0.9, 0.4, 0.1, 0.4])


@pytest.mark.task("leaving_by_plan")
def test_last_year_by_plan():
    expect(renewal.leaving_by_plan(history()), {"basic": 0.3391, "plus": 0.16555, "premium": 0.41682}, abs=1e-4)


@pytest.mark.task("leaving_probabilities")
def test_the_first_five_current_customers():
    expect(
        renewal.leaving_probabilities(history(), current().head(5)),
        [0.228, 0.2, 0.119, 0.483, 0.324],
        abs=0.03,
        shrunk=lambda: [0.233, 0.257, 0.119, 0.481, 0.321],
    )


@pytest.mark.task("leaving_probabilities")
def test_a_batch_of_premium_customers_only():
    premium = current().query("plan == 'premium'").head(3)
    got = renewal.leaving_probabilities(history(), premium)
    expect(got, [0.742, 0.172, 0.4], abs=0.03, shrunk=lambda: [0.697, 0.196, 0.424])


@pytest.mark.task("leaving_probabilities")
def test_the_history_passed_in_is_used():
    opposite = history()
    opposite["renewed"] = opposite["renewed"].map({"Yes": "No", "No": "Yes"})
    expect(
        renewal.leaving_probabilities(opposite, current().head(5)),
        [0.772, 0.8, 0.881, 0.517, 0.676],
        abs=0.03,
        shrunk=lambda: [0.767, 0.743, 0.881, 0.519, 0.679],
    )


@pytest.mark.task("holdout_report")
def test_the_last_six_hundred_as_a_holdout():
    report = renewal.holdout_report(history().head(1400), history().tail(600))
    expect(report, {"accuracy": 0.752, "baseline": 0.695, "auc": 0.808}, abs=0.015)


@pytest.mark.task("rank_customers")
def test_ranking_four_customers():
    expect(renewal.rank_customers(*four_customers()), [14, 11, 13, 12])


@pytest.mark.task("choose_calls")
@pytest.mark.parametrize(("max_calls", "calls"), [(3, [13, 11]), (1, [13])])
def test_calling_four_customers(max_calls, calls):
    expect(renewal.choose_calls(*four_customers(), 0.25, 30, max_calls), calls)
