"""Each suspect is named for a made-up student who has that one fault, and for no other fault like it."""

import pytest
from support import failed_tasks

RIGHT = """import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

def bands(values):
    out = []
    for v in values:
        if v < 2:
            out.append("low")
        elif v < 5:
            out.append("mid")
        else:
            out.append("high")
    return out

def totals(values):
    out = []
    for v in values:
        total = 0
        for i in range(v):
            total += i * i
        out.append(total)
    return out

def halved(values):
    x = 16
    for v in values:
        step = x / 2
        x = x - step
    return x

def nearest(values):
    least = 99
    for v in values:
        gap = abs(v - 3)
        if gap < least:
            best = v
            least = gap
    return best

def counted(values):
    n = 0
    for v in values:
        n += 1
    return 9 / (2 * n)

def checked(values):
    if values[0] < 2 or values[0] > 8:
        raise ValueError("out of range")
    return 1

def table(values):
    data = pd.DataFrame({"v": values, "paid": ["Yes", "No", "Yes"]}, index=[2, 1, 0])
    paid = data["paid"] == "Yes"
    return [int(data["v"].iloc[0]), int(paid.sum()), data["paid"].value_counts().idxmax()]

def matrix(values):
    m = np.array([values[:2], values[::-2]], dtype=float)
    return (m / m.sum(axis=1, keepdims=True) + np.linalg.inv(m)).round(6).tolist()

def solved(values):
    m = np.array([values[:2], values[::-2]], dtype=float)
    sums = m.sum(1)
    return (np.linalg.inv(m) @ (sums + 1)).round(6).tolist()

def shares(values):
    parts = [v / 9 for v in values]
    return [round(part, 5) for part in parts]

def cheapest(values):
    costs = {"a": values[2], "b": values[0]}
    return min(costs, key=costs.get)

def first_above(values):
    for v in sorted(values, reverse=True):
        if v > 2:
            return v

def agreed(values):
    data = pd.DataFrame({"paid": ["Yes", "No", "Yes"]})
    guesses = np.array(values) // 7
    return int(((data["paid"] == "Yes") == guesses).sum())

def flags(values):
    return pd.Series(["Yes", "N" + "o"]).map({"No": 0, "Yes": 1}).tolist()

def longer(values):
    more = values + [9]
    return len(pd.DataFrame({"v": more}))

def shift(values):
    return (0.5 - values[0]) / values[1]

def in_tens(rows):
    return np.array(rows).reshape(-1, 1) / 10

def forecast(values):
    model = LinearRegression().fit(in_tens(values), [3, 9, 15])
    return round(model.predict(in_tens([[5]]))[0], 6)

def slope(values):
    steps = make_pipeline(StandardScaler(), LinearRegression()).fit([[v] for v in values], [3, 9, 15])
    return round((steps[-1].coef_ / steps[0].scale_)[0], 6)
"""
EXPECTED = {
    "bands": ["low", "mid", "high"],
    "totals": [0, 14, 91],
    "halved": 2,
    "nearest": 4,
    "counted": 1.5,
    "table": [1, 2, "Yes"],
    "matrix": [[0.162963, 0.948148], [1.134259, 0.087963]],
    "solved": [1.111111, 1.222222],
    "shares": [0.11111, 0.44444, 0.77778],
    "cheapest": "b",
    "first_above": 7,
    "agreed": 2,
    "flags": [1, 0],
    "longer": 4,
    "shift": -0.125,
    "forecast": 11,
    "slope": 2,
}
SUITE = "import pytest\nimport work\n" + "".join(
    f"@pytest.mark.task({name!r})\ndef test_{name}():\n    assert work.{name}([1, 4, 7]) == {value!r}\n"
    for name, value in EXPECTED.items()
)
SUITE += """@pytest.mark.task("checked")
def test_checked():
    with pytest.raises(ValueError):
        work.checked([1])
"""
RESET, STEP = "    for v in values:\n        total = 0\n", "    for v in values:\n        step = x / 2\n"
CASES = [
    ("if_for_elif", "elif", "if"),
    ("not_reset", RESET, "    total = 0\n    for v in values:\n"),
    ("overwritten_in_loop", "total += i", "total = i"),
    ("append_after_loop", "        out.append(total)", "    out.append(total)"),
    ("stale_in_loop", STEP, "    step = x / 2\n    for v in values:\n"),
    ("best_not_updated", "            least = gap\n", ""),
    ("value_never_used", "return best", "return least"),
    ("plus_after_equals", "n += 1", "n =+ 1"),
    ("missing_brackets", "(2 * n)", "2 * n"),
    ("returned_not_raised", "raise", "return"),
    ("and_for_or", " or ", " and "),
    ("labels_for_positions", "iloc", "loc"),
    ("number_for_text", '== "Yes"\n', "== 1\n"),
    ("counts_every_row", "paid.sum()", "len(paid)"),
    ("count_for_label", "idxmax", "max"),
    ("totals_along_columns", ", keepdims=True", ""),
    ("not_the_inverse", "+ np.linalg.inv(m)", "+ m ** -1"),
    (
        "one_list_two_names",
        "def totals(values):\n    out = []",
        "def totals(values):\n    out = seen = []\n    seen.append(0)",
    ),
    ("wrong_type", "        out.append(total)\n    return out", "    return total"),
    ("wrong_operator", "inv(m) @", "inv(m) *"),
    ("one_for_all", "[round(part, 5) for part in parts]", "sum(parts)"),
    ("keys_for_values", ", key=costs.get", ""),
    ("order_matters", "sorted(values, reverse=True)", "values"),
    ("number_for_text", '(data["paid"] == "Yes") == guesses', 'data["paid"] == guesses'),
    ("wrong_case", '{"No": 0, "Yes": 1}', '{"no": 0, "yes": 1}'),
    ("new_rows_not_transformed", "in_tens([[5]])", "[[5]]"),
    ("per_deviation", "(steps[-1].coef_ / steps[0].scale_)", "steps[-1].coef_"),
    ("inplace_gives_none", "values + [9]", "values.append(9)"),
    ("missing_brackets", "(0.5 - values[0])", "0.5 - values[0]"),
    ("", "iloc[0]), int(paid.sum())", "loc[0]), 5"),
]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    answers = [RIGHT.replace(*case[1:]) for case in CASES]
    return failed_tasks(tmp_path_factory.mktemp("suspects"), [*EXPECTED, "checked"], RIGHT, SUITE, answers)


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[0] for case in CASES])
def test_cause(failed, number):
    (task,) = failed[f"s{number}"]
    assert task.get("cause", "") == CASES[number][0], task["feedback"]


def test_a_proven_cause_takes_the_place_of_the_usual_fix(failed):
    (task,) = failed[f"s{[case[0] for case in CASES].index('inplace_gives_none')}"]
    assert "you must pass an index" in task["feedback"] and "needs a list of values" not in task["feedback"]
