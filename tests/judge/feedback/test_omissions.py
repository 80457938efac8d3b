"""A step that is left out is found even where the reference takes another way. The students are made up."""

import pytest
from support import failed_tasks

REFERENCE = """import statistics

def width(values, x):
    return statistics.pstdev(values) * x

def average(values, x):
    return statistics.fmean(values) * x

def height(values, x):
    return sum(v * x**power for power, v in enumerate(values[:2]))

def scale(values, x):
    odds = x / (9 - x) * values[0]
    return odds / (1 + odds)

def reach(values, x):
    return -statistics.NormalDist().inv_cdf(x / 20)

def largest(values, x):
    return max(values) * x

def ends(values, x):
    return {"low": min(values) / x, "high": max(values) / x, "count": len(values)}

def gain(values, x):
    return round(sum(v * x * 0.7 for v in values) - 0.3 * len(values), 6)

def between(values, x):
    return sum(v * x for v in values if 1.5 < v <= 5 * x)

def risk(values, x):
    return 1 / (1 + 2.718281828459045 ** (3 - 0.004 * 900 * x))
"""
STUDENT = """import math
import statistics
import numpy as np

def width(values, x):
    middle = sum(values) / len(values)
    squares = sum((v - middle) ** 2 for v in values)
    return (squares / len(values)) ** 0.5 * x

def average(values, x):
    total = 0
    for i in range(len(values)):
        total += values[i]
    return total / len(values) * x

def height(values, x):
    start, step = values[0], values[1] * x
    return start + step

def scale(values, x):
    old = x / (9 - x)
    new = old * values[0]
    return new / (1 + new)

def reach(values, x):
    level = 1 - x / 10
    return statistics.NormalDist().inv_cdf((1 + level) / 2)

def largest(values, x):
    order = np.argsort(values)[::-1]
    for i in order:
        if values[i] > 0:
            return values[i] * x

def ends(values, x):
    both = sorted(v / x for v in values)
    return {"count": len(both + [x]) - 1, "low": both[0], "high": both[-1]}

def gain(values, x):
    tiny = 1e-12
    return sum(max(0.7 * x * v - 0.3, tiny) for v in values)

def between(values, x):
    values = np.array(values)
    high = values > 5 * x
    return values[~high & (values > 1.5)].sum() * x

def logistic(a, b, amount):
    odds = math.exp(a + b * amount)
    return odds / (1 + odds)

def risk(values, x):
    return logistic(-3, 0.004, 900 * x)
"""
MISTAKE = '''"""This never turns the share into odds."""

def scale(values, x):
    return x / 9 * values[0]
'''
TASKS = ("width", "average", "height", "scale", "reach", "largest", "ends", "gain", "between", "risk")
SUITE = "import pytest\nimport work\nfrom grader.testing import expect\n" + "".join(
    f"@pytest.mark.task({name!r})\n@pytest.mark.parametrize('x', [2, 1, 3.7])\ndef test_{name}(reference, x):\n"
    f"    expect(work.{name}([1.3, 2, 7.9], x), reference.{name}([1.3, 2, 7.9], x))\n"
    for name in TASKS
)
# What is right, what stands in its place, the cause, and words of the feedback.
CASES = [
    ("(squares / len(values)) ** 0.5", "(squares / len(values))", "missing_step", "raised to a power"),
    ("total / len(values)", "total", "missing_step", "`total` must be divided"),
    ("start + step", "step", "missing_step", "must be added to `step`"),
    ("range(len(values))", "range(len(values) - 1)", "off_by_one", "leaves out its last round"),
    ("range(len(values))", "range(1, len(values))", "off_by_one", "starts at 1"),
    ("(1 + level) / 2", "level", "one_tail", "half of it in each"),
    ("values[i] * x", "i * x", "missing_index", "is only an index"),
    ('"low": both[0], "high": both[-1]', '"high": both[0], "low": both[-1]', "swapped", "changed places"),
    ("len(both + [x])", "len(list(both).append(x))", "inplace_gives_none", "passes on"),
    ("x * v - 0.3", "x * (v - 0.3)", "extra_brackets", "takes in too much"),
    ("1e-12", "1e12", "wrong_constant", "a minus after the `e`"),
    ("~high & (values > 1.5)", "~(high & (values > 1.5))", "extra_brackets", "takes in too much"),
    ("(9 - x)", "((9 - x) / x)", "extra_step", "`/ x` is a step too many"),
    # These two give the same numbers.
    ("new / (1 + new)", "x * values[0] / 9", "mistake", "never turns"),
    ("1 + new", "1 + old", "wrong_variable", "uses `old`, where `new` belongs"),
]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    answers = [STUDENT.replace(*case[:2]) for case in CASES]
    given = {"solutions/work/mistakes/no_odds.py": MISTAKE}
    return failed_tasks(tmp_path_factory.mktemp("omissions"), TASKS, REFERENCE, SUITE, answers, given)


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[1] for case in CASES])
def test_cause(failed, number):
    (task,), (_, _, cause, words) = failed[f"s{number}"], CASES[number]
    assert task.get("cause", "") == cause and words in task["feedback"], task["feedback"]
    assert task["feedback"].count("work.py, line") <= 1


def test_arguments_in_another_order_are_found_behind_an_overflow(tmp_path):
    answer = STUDENT.replace("-3, 0.004, 900 * x", "900 * x, -3, 0.004")
    (task,) = failed_tasks(tmp_path, TASKS, REFERENCE, SUITE, [answer])["s0"]
    assert task["cause"] == "arguments_swapped" and "Rearrange" not in task["feedback"], task["feedback"]


def test_a_mistake_that_the_helper_does_not_make_is_not_named_further_on(tmp_path):
    user = "\ndef stake():\n    return 7.0 * (scale([1.3], 3.7) > 0.5)\n"
    test = "@pytest.mark.task('stake')\ndef test_stake():\n    assert work.stake() == 0\n"
    answer, given = STUDENT.replace("1 + new", "0.5 + new"), {"solutions/work/mistakes/no_odds.py": MISTAKE}
    failed = failed_tasks(tmp_path, [*TASKS, "stake"], REFERENCE + user, SUITE + test, [answer + user], given)
    scale, stake = failed["s0"]
    assert scale["cause"] == "wrong_constant" and "cause" not in stake and "Mend that first" in stake["feedback"]


EDGES = """import pytest, work
@pytest.mark.task('usual')
def test_usual(reference):
    assert work.part(0.3, 2.2) == pytest.approx(reference.part(0.3, 2.2))
@pytest.mark.task('edges')
def test_zero():
    assert work.part(0, 3.14159) == 0
@pytest.mark.task('checks')
def test_refusal():
    with pytest.raises(ValueError):
        getattr(work, 'part')(-1, 1)
    assert work.whole() == 1
"""
PART = """def whole():
    return 1

def part(p, n):
    if p < 0:
        raise ValueError(p)
    return p * n / (1 + n)
"""


def failed_edges(root, *change):
    mistake = '"""This adds."""\ndef part(p, n):\n    return (p + n) / (1 + n)\n'
    given = {"solutions/work/mistakes/adds.py": mistake}
    return failed_tasks(root, ["usual", "edges", "checks"], PART, EDGES, [PART.replace(*change)], given)["s0"]


def test_a_mistake_that_an_earlier_task_rules_out_is_not_named(tmp_path):
    usual, edges = failed_edges(tmp_path, "p * n / (1 + n)", "(9 * p + n) / (1 + n)")
    assert usual["mistake"] is None and edges["mistake"] is None, edges["feedback"]


def test_an_if_that_another_task_needs_is_not_called_needless(tmp_path):
    usual, _ = failed_edges(tmp_path, "p < 0", "p < 1")
    assert usual["cause"] == "wrong_constant", usual["feedback"]


def test_a_fault_that_was_found_gets_no_other_name_at_a_later_task(tmp_path):
    right = "from math import exp\ndef risk(z):\n    return 1 / (1 + exp(-z)) if z > 0 else exp(z) / (1 + exp(z))\n"
    suite = "import pytest, work\n" + "".join(
        f"@pytest.mark.task({name!r})\ndef test_{name}(reference):\n"
        f"    assert work.risk({z}) == pytest.approx(reference.risk({z}))\n"
        for name, z in (("usual", -1.7), ("edges", -1000))
    )
    mistake = '"""Choose by sign."""\nfrom math import exp\ndef risk(z):\n    return 1 / (1 + exp(-z))\n'
    answers = [right.replace("(1 + exp(z))", "(1 + exp(-z))"), mistake.partition("\n")[2]]
    failed = failed_tasks(
        tmp_path, ["usual", "edges"], right, suite, answers, {"solutions/work/mistakes/a.py": mistake}
    )
    assert [task["mistake"] for task in failed["s0"]] == [None, None] and failed["s1"][0]["mistake"] == "a"


def test_a_slip_is_told_from_a_mistake_that_saturates_as_well(tmp_path):
    right = "from math import exp\ndef risks(xs):\n    return [1 / (1 + exp(-{})) for x in xs]\n"
    suite = "import pytest, work\n@pytest.mark.task('risks')\ndef test_it(reference):\n"
    suite += "    assert work.risks([91, 98, 105, 112]) == pytest.approx(reference.risks([91, 98, 105, 112]))\n"
    given = {"solutions/work/mistakes/raw.py": '"""Standardise first."""\n' + right.format("x")}
    answers = [right.format("(x - 100 / 7)"), right.format("x")]
    failed = failed_tasks(tmp_path, ["risks"], right.format("((x - 100) / 7)"), suite, answers, given)
    assert [failed[name][0]["cause"] for name in ("s0", "s1")] == ["missing_brackets", "mistake"]
