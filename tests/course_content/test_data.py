"""The course's data is ISLP's, and its reworkings look the same to a student's function."""

import importlib

import pandas as pd
import pytest
from support import REPO


@pytest.fixture
def course_module(monkeypatch):
    for half in ["exercises", "solutions"]:
        monkeypatch.syspath_prepend(REPO / half)
    return importlib.import_module


@pytest.mark.parametrize("name", ["Default", "Weekly"])
def test_the_data_equals_islps(course_module, name):
    islp = pytest.importorskip("ISLP")
    load = getattr(course_module("course_data"), f"load_{name.lower()}")
    pd.testing.assert_frame_equal(load(), islp.load_data(name), check_exact=True)


def test_reworkings_keep_the_columns_and_dtypes(course_module):
    reworked = course_module("reworked")
    for table in [reworked.reworked_default(1, balance=1), reworked.coin_toss_default()]:
        assert list(table.dtypes.items()) == list(reworked.real_default().dtypes.items())
    weeks = reworked.reworked_weekly(1, Lag2=1, reverse_after=2000)
    assert list(weeks.dtypes.items()) == list(reworked.real_weekly().dtypes.items())
    assert ((weeks["Today"] > 0) == (weeks["Direction"] == "Up")).all()
