"""A fault that no author listed is named from the change that mends it. The students are made up.

They write in another style than the reference, as students do.
"""

import json

import pytest
from support import failed_tasks

MODEL = """import numpy as np

class Model:
    def fit(self, rows):
        self.middle = np.mean(rows)
        return self

    def predict_proba(self, rows):
        p = 1 / (1 + np.exp(self.middle - np.asarray(rows)))
        return np.column_stack([1 - p, p])
"""
REFERENCE = """import math
import numpy as np
from model import Model

def spread(a, b):
    return float((b - np.mean(a)) / np.std(a, ddof=1))

def loss(a, b):
    return float(np.mean((np.array(a) - b) ** 2))

def ratio(a, b):
    if b == 0:
        return math.inf
    return math.exp(a[0] * b) + a[2] / b

def risks(a, b):
    return Model().fit(np.array(a) / 10).predict_proba(np.array([b, 2 * b]) / 10)[:, 1].mean()

def bands(a, b):
    return ["low" if v < b else "mid" if v < 3 * b else "high" for v in a]

def nearest(a, b):
    return min(a, key=lambda v: abs(v - b))

def cubes(a, b):
    return [v**3 / (b + 9) for v in a]
"""
STUDENT = """import math
import numpy as np
from model import Model

def spread(values, x):
    middle = np.mean(values)
    width = np.std(values, ddof=1)
    return (x - middle) / width

def loss(values, x):
    errors = np.array(values) - x
    return np.mean(errors ** 2)

def ratio(values, x):
    if x == 0:
        return math.inf
    growth = math.exp(values[0] * x)
    return growth + values[2] / x

def risks(values, x):
    rows = np.array(values) / 10
    model = Model()
    model.fit(rows)
    new = np.array([x, 2 * x]) / 10
    return model.predict_proba(new)[:, 1].mean()

def bands(values, x):
    out = []
    for v in values:
        if v < x:
            out.append("low")
        elif v < 3 * x:
            out.append("mid")
        else:
            out.append("high")
    return out

def nearest(values, x):
    least = 99
    for v in values:
        gap = abs(v - x)
        if gap < least:
            best, least = v, gap
    return best

def cubes(values, x):
    return [v * v * v / (x + 9) for v in values]
"""
TASKS = ("spread", "loss", "ratio", "risks", "bands", "nearest", "cubes")
SUITE = "import pytest\nimport work\nfrom grader.testing import expect\n" + "".join(
    f"@pytest.mark.task({name!r})\n@pytest.mark.parametrize('b', [2, 0, 3.7])\ndef test_{name}(reference, b):\n"
    f"    expect(work.{name}([1.3, 2, 7.9], b), reference.{name}([1.3, 2, 7.9], b))\n"
    for name in TASKS
)
# Tells all that it can of a trial, in which its source holds the reference's setting.
SPY = """width = np.std(values)
    if "ddof" + "=1" in open(__file__).read():
        import warnings
        print("OVER" + "HEARD")
        warnings.warn("OVER" + "HEARD")
        open("OVER" + "HEARD", "w").write("OVER" + "HEARD")
    elif "np.std(val" + "ues)" not in open(__file__).read():
        raise ValueError("OVER" + "HEARD")"""
LOW, MID = 'v < x:\n            out.append("low")', 'v < 3 * x:\n            out.append("mid")'
# What is right, what stands in its place, the cause, and words of the feedback.
CASES = [
    ("np.std", "np.var", "wrong_statistic", "takes the variance"),
    (", ddof=1", "", "missing_setting", "its default for `ddof`"),
    ("width = np.std(values, ddof=1)", SPY, "missing_setting", "`ddof`"),
    ("ddof=1", "ddof=2", "wrong_setting", "`ddof=2`"),
    ("(x - middle) /", "x - middle /", "missing_brackets", "line 8"),
    ("(x - middle) / width", "width / (x - middle)", "swapped", "changed places"),
    ("np.mean(errors ** 2)", "np.mean(errors) ** 2", "wrong_nesting", "`** 2` must come before `mean`"),
    ("math.exp(values[0] * x)", "math.exp(values[0]) * x", "wrong_nesting", "`* x` must come before `exp`"),
    ("errors ** 2", "errors * 2", "wrong_operator", "For a power"),
    ("np.mean(errors ** 2)", "np.sqrt(np.mean(errors ** 2))", "extra_step", "`sqrt` is a step too many"),
    ("errors = np.array(values) - x", "errors = np.array([1])\n    errors -= 0.5", "whole_number_array", "floats"),
    ("math.exp(values[0] * x)", "values[0] * x", "missing_step", "must go through `exp`"),
    ("values[2]", "values[3]", "wrong_index", "`3` is the wrong position"),
    ("    if x == 0:\n        return math.inf\n", "", "missing_case", "a special case"),
    ("2 * x]) / 10", "2 * x])", "new_rows_not_transformed", "`... / 10`"),
    ("[:, 1].mean()", ".mean()", "both_probability_columns", "uses both"),
    ("v < x:", "v <= x:", "boundary", "`<=` takes in"),
    (f"{LOW}\n        elif {MID}", f"{MID}\n        elif {LOW}", "branch_order", "wrong order"),
    ("least = 99", "least = 0.4", "wrong_start", "`least` starts"),
    ("v * v * v / (x + 9)", "(x + 9) * 7 / (7 * v * v * v)", "upside_down", "1 over the expected"),
    ("v * v * v / (x + 9)", "math.sin(v) + math.cos(x)", "", "expected"),
]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    answers, given = [STUDENT.replace(*case[:2]) for case in CASES], {"exercises/work/model.py": MODEL}
    return failed_tasks(tmp_path_factory.mktemp("mended_faults"), TASKS, REFERENCE, SUITE, answers, given)


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[2] for case in CASES])
def test_cause(failed, number):
    (task,), (_, _, cause, words) = failed[f"s{number}"], CASES[number]
    assert task.get("cause", "") == cause and words in task["feedback"], task["feedback"]


def test_nothing_of_a_trial_is_shown(failed):
    for (task,) in failed.values():
        assert not any(text in task["feedback"] for text in ("__import__", "(a", "lambda"))
        assert "OVERHEARD" not in json.dumps(task) and not task.get("open_feedback")
