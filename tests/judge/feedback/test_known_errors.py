"""Each entry of the table of errors is provoked for real, so a library that rewords its message shows up here."""

import io
import math
import warnings

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline

from grader.judge.feedback.describe import describe_error
from grader.judge.feedback.known_errors import entries, entry_for, known_error

matplotlib.use("agg")
LIBRARIES = {"math": math, "np": np, "pd": pd, "plt": plt, "sm": sm, "smf": smf, "metrics": metrics}
LIBRARIES |= {one.__name__: one for one in (LinearRegression, LogisticRegression, make_pipeline)}


def names():
    df = pd.DataFrame({"x": [0.5, 1.5, 2.5, 3.5], "y": [0, 1, 0, 1], "label": ["No", "Yes", "No", "Yes"]})
    data = {"df": df, "X": df[["x"]], "y": df["y"], "a": np.array([1, 2, 3]), "x": 2, "names": ["x"]}
    return LIBRARIES | data | {"model": LogisticRegression().fit(data["X"], data["y"])}


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry["cause"])
def test_example_gets_its_own_entry(entry, monkeypatch):
    monkeypatch.setattr(plt, "xlabel", plt.xlabel)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    with pytest.raises(Exception) as caught, warnings.catch_warnings(action="ignore"):
        exec(entry["example"], names())
    plt.close("all")
    error, lines = caught.value, entry["example"].split("\n")
    text = f"{type(error).__name__}: {error.msg}" if isinstance(error, SyntaxError) else describe_error(error)
    line = lines[error.lineno - 1] if isinstance(error, SyntaxError) else lines[-1]
    assert (entry_for(text, line) or [text])[0] == entry, text
    assert "{" not in known_error(text, line).text and "`None`" not in known_error(text, line).text


def test_an_unknown_error_has_no_cause():
    assert known_error("ValueError: p must be a probability", "") == ("", "")
