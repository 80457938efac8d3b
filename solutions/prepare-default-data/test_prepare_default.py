"""Hidden suite: the real customers, then a bank where "Yes" is both the first label and the commonest."""

import prepare_default
import pytest
from course_checks import expect
from reworked import coin_toss_default, real_default, reworked_default

from grader.testing import once


@once
def troubled_bank():
    data = reworked_default(12, 59, base=0.9, balance=-1, income=1)
    data.loc[0, ["default", "student"]] = "Yes"
    data.iloc[-1] = data.iloc[1]  # two customers may be alike in every column
    return data


each_bank = pytest.mark.parametrize("bank", [real_default, troubled_bank])


@pytest.mark.task("class_shares")
@pytest.mark.parametrize("bank", [real_default, troubled_bank, coin_toss_default])
def test_shares(reference, bank):
    expect(prepare_default.class_shares(bank()), reference.class_shares(bank()), rel=5e-4)


@pytest.mark.task("means_by_outcome")
@each_bank
def test_means(reference, bank):
    for column in ["balance", "income"]:
        want = reference.means_by_outcome(bank(), column)
        expect(prepare_default.means_by_outcome(bank(), column), want, rel=5e-4)


@pytest.mark.task("make_target")
@each_bank
def test_target(reference, bank):
    expect(prepare_default.make_target(bank()), reference.make_target(bank()))


@pytest.mark.task("make_features")
@each_bank
def test_features(reference, bank):
    expect(prepare_default.make_features(bank()), reference.make_features(bank()), rel=5e-4)
