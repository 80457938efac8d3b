"""Public checks: the real data, and four made-up customers."""

import pandas as pd
import prepare_default
import pytest
from course_checks import expect
from course_data import load_default

from grader.testing import once

customers = once(load_default)


def four_customers():
    table = {
        "default": ["Yes", "No", "No", "No"],
        "student": ["Yes", "No", "Yes", "No"],
        "balance": [1900, 800, 600, 1000],
        "income": [15_000, 40_000, 20_000, 60_000],
    }
    return pd.DataFrame(table).astype(customers().dtypes)


@pytest.mark.task("class_shares")
def test_shares():
    expect(prepare_default.class_shares(customers()), {"No": 0.9667, "Yes": 0.0333}, rel=5e-4)
    expect(prepare_default.class_shares(four_customers()), {"No": 0.75, "Yes": 0.25})


@pytest.mark.task("means_by_outcome")
def test_means():
    expect(prepare_default.means_by_outcome(customers(), "balance"), (803.94, 1747.82), rel=5e-4)
    expect(prepare_default.means_by_outcome(four_customers(), "income"), (40_000, 15_000))


@pytest.mark.task("make_target")
def test_target():
    expect(prepare_default.make_target(four_customers()), [1, 0, 0, 0])


@pytest.mark.task("make_features")
def test_features():
    want = four_customers()[["balance", "income"]].assign(student_Yes=[1, 0, 1, 0])
    expect(prepare_default.make_features(four_customers()), want)
