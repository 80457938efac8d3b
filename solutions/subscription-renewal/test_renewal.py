"""Hidden suite for the renewal project."""

import numpy as np
import pytest
import renewal
from course_checks import expect
from min_max import shrunk_risks
from renewal_data import load_current, load_history, simulate
from sklearn.metrics import roc_auc_score

from grader.testing import once


@once
def history(firm):
    if firm == "ours":
        return load_history()
    if firm == "loyal":  # nobody leaves the premium plan
        return load_history().head(90).query("plan != 'premium' or renewed == 'Yes'").reset_index(drop=True)
    # Most customers leave here, and the plans' effects follow no order. Unlike ours, the first customer leaves.
    data = simulate(31, 1500, base=-0.6, per_month=0.03, per_login=-0.08, per_ticket=0.4, plus=1.6, premium=-0.8)
    # Those who leave also pay more, so a model that takes the fee as a feature gives other risks.
    data["annual_fee"] += 400 * (data["renewed"] == "No")
    return data.loc[(data["renewed"] == "No").idxmax() :].reset_index(drop=True)


@once
def current(without_plan, rows):
    customers = load_current().iloc[100:125]
    return customers[customers["plan"] != without_plan].head(rows).copy()


@once
def holdout(firm):
    if firm == "ours":
        return history(firm).tail(1200).copy(), history(firm).head(800).copy()
    # The test customers behave otherwise, so a model that has seen them scores far higher. They also raise
    # more tickets, which a scaler that is fitted again on them would hide from the model.
    test = simulate(32, 1000, first_id=4001, per_ticket=0.9, base=0.2)
    return history(firm), test.assign(tickets=test["tickets"] + 3)


def shrunk_leaving(train, new):
    """This takes every plan as a dummy. Under a penalty, leaving one out gives much the same fit."""

    def columns(customers):
        plans = {plan: customers["plan"] == plan for plan in ("basic", "plus", "premium")}
        return customers[["months", "logins", "tickets"]].assign(**plans)

    return shrunk_risks(columns(train), train["renewed"] == "No", columns(new))


@once
def shrunk_scores(firm):
    train, test = holdout(firm)
    risks, left = shrunk_leaving(train, test), test["renewed"] == "No"
    return {"accuracy": np.mean((risks >= 0.5) == left), "auc": roc_auc_score(left, risks)}


@once
def scored_customers():
    """Shuffled, with risks in sixteenths: ties are many, and every gain is exact in floating point."""
    customers = simulate(33, 30).drop(columns="renewed").sample(frac=1, random_state=34)
    risks = np.random.default_rng(35).integers(1, 16, len(customers)) / 16
    twins = customers.index[[2, 11, 23]]
    customers.loc[twins, "annual_fee"], risks[[2, 11, 23]] = 880, 0.75
    # At a save rate of 0.25 and $30 a call, these two gain exactly nothing and 50 cents.
    customers.loc[customers.index[[5, 14]], "annual_fee"], risks[[5, 14]] = [240, 244], 0.5
    # And these two gain $10 and $10.50. The one with the larger id gains more, so it comes first.
    close = sorted([7, 19], key=lambda row: customers["customer_id"].iloc[row])
    customers.loc[customers.index[close], "annual_fee"], risks[close] = [320, 324], 0.5
    # These two risks differ only in the fifth decimal, and again the larger id comes first.
    risks[sorted([1, 4], key=lambda row: customers["customer_id"].iloc[row])] = [0.625, 0.625 + 2**-16]
    return customers, risks


@pytest.mark.task("leaving_by_plan")
@pytest.mark.parametrize("firm", ["ours", "another", "loyal"])
def test_leaving_by_plan(reference, firm):
    expect(renewal.leaving_by_plan(history(firm)), reference.leaving_by_plan(history(firm)), abs=1e-4)


@pytest.mark.task("leaving_probabilities")
@pytest.mark.parametrize(
    ("firm", "without_plan", "rows"),
    [("ours", None, 25), ("another", "basic", 25), ("ours", "plus", 25), ("another", "basic", 1)],
)
def test_probabilities(reference, firm, without_plan, rows):
    got = renewal.leaving_probabilities(history(firm), current(without_plan, rows))
    if rows == 1:
        got = np.atleast_1d(got)  # a bare number will do for one customer
    want = reference.leaving_probabilities(history(firm), current(without_plan, rows))
    expect(got, want, abs=0.03, shrunk=lambda: shrunk_leaving(history(firm), current(without_plan, rows)))


@pytest.mark.task("holdout_report")
@pytest.mark.parametrize("firm", ["ours", "another"])
def test_holdout_report(reference, firm):
    want = reference.holdout_report(*holdout(firm))
    expect(renewal.holdout_report(*holdout(firm)), want, abs=0.015, shrunk=lambda: want | shrunk_scores(firm))


@pytest.mark.task("rank_customers")
@pytest.mark.parametrize("rows", [8, 30])
def test_ranking(reference, rows):
    def first_rows():
        customers, risks = scored_customers()
        return customers.head(rows).copy(), risks[:rows]

    expect(renewal.rank_customers(*first_rows()), reference.rank_customers(*first_rows()))


@pytest.mark.task("choose_calls")
@pytest.mark.parametrize("terms", [(0.5, 20, 7), (0.25, 30, 40), (0.125, 500, 5), (0.5, 20, 0)])
def test_calls(reference, terms):
    expect(renewal.choose_calls(*scored_customers(), *terms), reference.choose_calls(*scored_customers(), *terms))
