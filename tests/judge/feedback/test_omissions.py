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
"""
STUDENT = """def width(values, x):
    middle = sum(values) / len(values)
    squares = sum((v - middle) ** 2 for v in values)
    return (squares / len(values)) ** 0.5 * x

def average(values, x):
    total = 0
    for v in values:
        total += v
    return total / len(values) * x

def height(values, x):
    start, step = values[0], values[1] * x
    return start + step

def scale(values, x):
    old = x / (9 - x)
    new = old * values[0]
    return new / (1 + new)
"""
MISTAKE = '''"""This never turns the share into odds."""

def scale(values, x):
    return x / 9 * values[0]
'''
TASKS = ("width", "average", "height", "scale")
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
