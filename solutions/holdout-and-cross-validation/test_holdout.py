"""Hidden suite for holdout and cross-validation."""

import holdout
import numpy as np
import pandas as pd
import pytest
from course_checks import expect
from min_max import default_columns, shrunk_risks
from reworked import default_sample, led_by, reworked_default

from grader.testing import once


def split(test_share, seed):
    """The incomes, which tell the customers apart, in each part of the student's split."""
    parts = holdout.split_customers(default_sample(6, 200), test_share, seed)
    frames = isinstance(parts, tuple | list) and [isinstance(part, pd.DataFrame) for part in parts]
    assert frames == [True, True], "Return two DataFrames: (train, test)."
    for part in parts:
        assert set(part) == {"default", "student", "balance", "income"}, "Keep the four columns in both parts."
    return [sorted(part["income"]) for part in parts]


@pytest.mark.task("split_customers")
@pytest.mark.parametrize("test_share", [0.25, 0.6])
def test_split_sizes(test_share):
    train, test = split(test_share, 7)
    want = [round(200 * (1 - test_share)), round(200 * test_share)]
    expect([len(train), len(test)], want, abs=1, what="the number of rows in (train, test)")
    everyone = sorted(default_sample(6, 200)["income"])
    assert sorted(train + test) == everyone, "Each customer must be in exactly one of the two parts."


@pytest.mark.task("split_customers")
def test_the_seed_decides_the_split():
    first, again, other = split(0.3, 0), split(0.3, 0), split(0.3, 2)
    assert first == again, "The same seed must give the same split."
    assert first != other, "Another seed must give another split."


@pytest.mark.task("baseline_accuracy")
@pytest.mark.parametrize(("train_base", "test_base"), [(-2, -1), (1, -1.5), (-1, 0.8), (-1, 30)])
def test_baseline(reference, train_base, test_base):
    def frames():
        return reworked_default(65, 150, base=train_base), reworked_default(66, 70, base=test_base)

    expect(holdout.baseline_accuracy(*frames()), reference.baseline_accuracy(*frames()), abs=1e-4)


@once
def with_gaps(seed):
    data = default_sample(seed, 24).sort_values("income")
    data.iloc[[1, 5, 18, 21], data.columns.get_loc("income")] = float("nan")
    data.iloc[2:5, data.columns.get_loc("income")] = data["income"].iloc[0]  # a repeated income counts each time
    return data.iloc[:16].copy(), data.iloc[:15:-1].copy()


@pytest.mark.task("fill_incomes")
@pytest.mark.parametrize("seed", [7, 8])
def test_fill_incomes(reference, seed):
    expect(holdout.fill_incomes(*with_gaps(seed)), reference.fill_incomes(*with_gaps(seed)), abs=0.5)


@once
def real_halves():
    data = default_sample(9, 4000)
    return data.head(2000).copy(), data.tail(2000).copy()


@once
def changed_market(only_students):
    """The test customers behave otherwise, so a model that has seen them scores far higher.

    They also owe more, which a scaler that is fitted again on them would hide from the model.
    """
    train = reworked_default(67, 800, base=-1, balance=2, income=2, student=3)
    test = owing_more(reworked_default(68, 1000, base=0.5, balance=-1.5, income=3, student=3), 500)
    if only_students:  # for labels that are numbered afresh in each frame
        test.loc[:, "student"] = "Yes"
    return train, led_by(test, (test["default"] == "No") & (test["student"] == "No"))


def owing_more(data, dollars):
    return data.assign(balance=data["balance"] + dollars)


def shrunk_score(train, test, features):
    risks = shrunk_risks(default_columns(train, features), train["default"] == "Yes", default_columns(test, features))
    return np.mean((risks >= 0.5) == (test["default"] == "Yes"))


@pytest.mark.task("holdout_score")
def test_holdout_on_real_customers(reference):
    got = holdout.holdout_score(*real_halves(), ["balance"])
    want = reference.holdout_score(*real_halves(), ["balance"])
    expect(got, want, abs=0.003, shrunk=lambda: shrunk_score(*real_halves(), ["balance"]))


@pytest.mark.task("holdout_score")
@pytest.mark.parametrize(
    ("features", "only_students"), [("balance income student", False), ("student balance", True), ("income", False)]
)
def test_holdout_in_a_changed_market(reference, features, only_students):
    got = holdout.holdout_score(*changed_market(only_students), features.split())
    want = reference.holdout_score(*changed_market(only_students), features.split())
    expect(got, want, abs=0.015, shrunk=lambda: shrunk_score(*changed_market(only_students), features.split()))


@pytest.mark.task("fold_rows")
@pytest.mark.parametrize(("n_rows", "k"), [(12, 4), (13, 5), (3, 3)])
def test_folds(reference, n_rows, k):
    expect(holdout.fold_rows(n_rows, k), reference.fold_rows(n_rows, k))


@once
def three_branches():
    """Branches that differ, one after another, under an index that is no guide to position. No k divides them."""
    branches = [
        reworked_default(69, 400, base=-2, balance=3, student=2),
        owing_more(reworked_default(70, 400, base=1.5, balance=3, student=-1), 600),
        reworked_default(71, 400, base=-1.5, balance=0.5, student=4),
    ]
    return pd.concat(branches).head(1199).set_axis(range(1198, -1, -1))


@once
def shrunk_scores(features, k):
    data = three_branches()
    folds = np.array_split(data.index, k)
    return [shrunk_score(data.drop(fold), data.loc[fold], features.split()) for fold in folds]


@pytest.mark.task("cross_validated_scores")
@pytest.mark.parametrize(("features", "k"), [("balance student", 3), ("balance", 2)])
def test_cross_validation(reference, features, k):
    got = holdout.cross_validated_scores(three_branches(), features.split(), k)
    want = reference.cross_validated_scores(three_branches(), features.split(), k)
    expect(got, want, abs=0.02, shrunk=lambda: shrunk_scores(features, k))
