import numpy as np
import pandas as pd
import pytest
from churn import accuracy, churn_rate, lift, slope


def customers(seed, rows=5000):
    rng = np.random.default_rng(seed)
    months = rng.uniform(0, 48, rows)
    return pd.DataFrame({"months": months, "left": rng.random(rows) < 1 / (1 + np.exp(0.1 * months - 1))})


def test_lift():
    assert lift(0.3, 0.1) == pytest.approx(3)


def test_no_lift():
    assert lift(0.2, 0.2) == 1


def test_negative_lift():
    assert lift(0.1, 0.4) == pytest.approx(0.25)


def test_churn_rate():
    assert churn_rate(customers(1)) == pytest.approx(0.26, abs=0.02)


def test_nobody_left():
    assert churn_rate(pd.DataFrame({"left": [False, False]})) == 0


def test_slope():
    assert slope(customers(2)) == pytest.approx(-0.1, abs=0.015)


def test_slope_of_a_small_sample():
    assert slope(customers(3, 500)) == pytest.approx(-0.1, abs=0.04)


def test_accuracy():
    assert accuracy(customers(4), customers(5, 1000)) == pytest.approx(0.79, abs=0.04)
