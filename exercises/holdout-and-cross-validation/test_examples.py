"""Public checks for holdout and cross-validation."""

import holdout
import pandas as pd
import pytest
from course_checks import expect
from course_data import load_default

from grader.testing import once

customers = once(load_default)


@once
def two_branches():
    """300 customers who default when they owe much, then 500 who default when they owe little."""
    data = load_default().head(800).copy()
    owes_much = data["balance"] > 900
    defaulted = (owes_much == (data.index < 300)) ^ (data.index % 10 == 0)
    data["default"] = defaulted.map({True: "Yes", False: "No"}).astype("category")
    return data.head(300), data.tail(500)


@pytest.mark.task("split_customers")
def test_a_seventy_thirty_split():
    train, test = holdout.split_customers(customers().head(200), 0.3, 42)
    expect([len(train), len(test)], [140, 60], abs=1, what="the number of rows in (train, test)")
    _, again = holdout.split_customers(customers().head(200), 0.3, 42)
    assert set(test["income"]) == set(again["income"]), "The same seed must give the same split."


@pytest.mark.task("baseline_accuracy")
def test_the_baseline_learns_from_train():
    train, test = customers().head(3).copy(), customers().tail(4).copy()
    train.loc[:, "default"] = ["Yes", "Yes", "No"]
    test.loc[:, "default"] = ["No", "Yes", "No", "No"]
    expect(holdout.baseline_accuracy(train, test), 0.25)


@pytest.mark.task("fill_incomes")
def test_one_missing_income():
    train = customers().head(3).assign(income=[20_000.0, 30_000.0, 70_000.0])
    test = customers().tail(2).assign(income=[90_000.0, float("nan")])
    expect(holdout.fill_incomes(train, test), [90_000, 30_000])


@pytest.mark.task("holdout_score")
def test_the_last_three_thousand_customers():
    score = holdout.holdout_score(customers().head(7000), customers().tail(3000), ["balance", "income", "student"])
    expect(score, 0.976, abs=0.002)


@pytest.mark.task("holdout_score")
def test_a_branch_where_the_pattern_is_reversed():
    expect(holdout.holdout_score(*two_branches(), ["balance"]), 0.11, abs=0.02)


@pytest.mark.task("fold_rows")
def test_seven_rows_in_three_folds():
    expect(holdout.fold_rows(7, 3), [[0, 1, 2], [3, 4], [5, 6]])


@pytest.mark.task("cross_validated_scores")
def test_each_fold_is_scored_by_a_model_of_the_others():
    usual, reverse = two_branches()
    data = pd.concat([usual, reverse.head(300)])
    expect(holdout.cross_validated_scores(data, ["balance"], 2), [0.12, 0.107], abs=0.03)
