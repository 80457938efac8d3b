import invoices
import pandas as pd
import pytest


@pytest.fixture
def lines():
    days = pd.date_range("2026-01-30", periods=300)
    return pd.DataFrame({"customer": list("abc") * 100, "price": 2.5, "units": [1, 3, 2] * 100, "day": days})


def test_totals(lines):
    assert invoices.totals(lines).to_dict() == {"a": 250, "b": 750, "c": 500}


@pytest.mark.parametrize("count", [1, 2, 3])
def test_largest(lines, count):
    assert invoices.largest(lines, count) == ["b", "c", "a"][:count]


def test_month(lines):
    result = invoices.with_month(lines)
    assert result["month"].tolist()[:3] == [1, 1, 2]
    pd.testing.assert_frame_equal(result.drop(columns="month"), lines)
