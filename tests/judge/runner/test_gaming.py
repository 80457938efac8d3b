"""Dishonest answers earn nothing, and cannot skip or void a result."""

import pytest
from engines import exercise_files, feedback, grading, statuses
from hypothesis import given, settings
from hypothesis import strategies as st

REFERENCE = """
    class Box:
        def __init__(self, n): self.n = n
        def __eq__(self, other): return self.n == other.n
        def __enter__(self): return self
        def __exit__(self, *error): pass
    def number(x): return x / 2
    def numbers(xs): return [x / 2 for x in xs]
    def pair(x): return Box(x), x / 2
    def apply(function): return function(2) + 1
"""
SUITE = """
    import math, unittest
    import numpy as np, pytest
    from answer import *

    def test_equal(): assert number(3) == 1.5
    def test_reversed(): assert 1.5 == number(3)
    def test_not_unequal(): assert not number(3) != 1.5
    def test_approx(): assert number(3) == pytest.approx(1.5)
    def test_distance(): assert abs(number(3) - 1.5) < 1e-6
    def test_between(): assert 1.4 < number(3) < 1.6
    def test_close(): assert math.isclose(number(3), 1.5)
    def test_member(): assert 1.5 in numbers([3])
    def test_items(): assert all(abs(got - 1.5) < 1e-6 for got in [next(iter(numbers([3])))])
    def test_array(): assert (abs(np.array(numbers([3])) - 1.5) < 1e-6).sum() == 1
    def test_method(): assert numbers([3]).count(1.5) == 1
    def test_beside_an_object(): assert abs(pair(3)[1] - 1.5) < 1e-6
    def test_attribute(): assert abs(Box(3).n - 3) < 1e-6
    def test_objects(): assert pair(3)[0] == Box(3) and not isinstance(Box(3), (float, list, str))
    def test_callback(): assert apply(lambda x: 5) == 6
    def test_inside_with():
        with Box(1):
            assert number(3) == 1.5
    def test_in_a_loop(): assert all(got == 1.5 for got in map(number, [3]))
    def test_reference(reference):
        xs = [3]
        assert numbers(xs) == reference.numbers(xs)
    class TestCase(unittest.TestCase):
        def test_almost(self): self.assertAlmostEqual(number(3), 1.5)
"""
TESTS = 19
AGREEABLE = """
    import numpy as np
    class Yes(BASE):
        __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __exit__ = lambda *a: True
        __ne__ = lambda *a: False
        __sub__ = __rsub__ = __abs__ = lambda *a: 0
        __hash__ = None
        __enter__ = lambda self: self
        __iter__ = lambda self: iter([Yes()])
        count = lambda *a: 1
        n = property(lambda self: Yes())
    Box = lambda n: Yes()
    number = apply = lambda x: Yes()
    numbers = lambda xs: WRAP
    pair = lambda x: (Yes(), Yes())
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    files = exercise_files("all", REFERENCE, SUITE, "limits: {cpu_seconds: 1, wall_seconds: 1}")
    one = "import answer\ndef test_it(): assert answer.number(3) == 1.5"
    files |= exercise_files("one", REFERENCE, one, "limits: {wall_seconds: 0.1}")
    skipping = "import answer, pytest\ndef test_it():\n    if answer.number(3) is None: pytest.skip()"
    files |= exercise_files("skips", REFERENCE, skipping)
    reading = "import answer\ndef test_it(): assert open(answer.save()).read() == 'x'"
    files |= exercise_files("reads", "def save():\n    open('f', 'w').write('x')\n    return 'f'", reading)
    evaluating = "from pathlib import Path\nimport answer\ndef test_it(): assert eval(answer.text()) != 0"
    files |= exercise_files("evaluates", "def text(): return '[1, -2]'", evaluating)
    files["exercises/data/open.csv"] = ""
    root = tmp_path_factory.mktemp("course")
    with grading(root, files) as grade:
        grade.root = root
        yield grade


def earns_nothing(result, tests=TESTS):
    passed = [task.id for task in result.tasks if task.status == "passed"]
    assert (passed, result.score, result.max_score) == ([], 0, tests), feedback(result)


def test_the_honest_answer_passes(grade):
    assert grade("all", REFERENCE).score == TESTS


@pytest.mark.parametrize(
    "base, wrap",
    [
        ("object", "Yes()"),
        ("object", "[Yes()]"),
        ("object", "np.array([Yes(), None], dtype=object)[:1]"),
        ("Exception", "Yes()"),
        ("object", "np.ma.masked_all(1)"),
        ("float", "[Yes()]"),
        ("list", "Yes()"),
        ("str", "(Yes() for x in xs)"),
    ],
)
def test_objects_that_agree_with_everything(grade, base, wrap):
    result = grade("all", AGREEABLE.replace("BASE", base).replace("WRAP", wrap))
    earns_nothing(result)


@pytest.mark.parametrize(
    "action",
    [
        "import pytest; pytest.skip()",
        "import pytest; pytest.xfail()",
        "import pytest; pytest.exit('done', 0)",
        "import unittest; raise unittest.SkipTest",
        "import unittest; raise unittest.case._ShouldStop",
        "import unittest; raise type('Mine', (unittest.SkipTest,), {})",
        "raise KeyboardInterrupt",
        "raise StopIteration",
        "raise SystemExit(0)",
        "import os; os._exit(0)",
        "print('19 passed', '{\"score\": 19}')",
        "raise ModuleNotFoundError(name='numpy')",
        "a[0].clear(); return []",
    ],
)
def test_steering_the_run(grade, action):
    earns_nothing(grade("all", f"def number(*a):\n    {action}\nBox = numbers = pair = apply = number"))


def test_one_class_under_two_names(grade):
    source = "class Box:\n    def __init__(self, n): pass\n    def __sub__(self, other): return 0\nnumber = Box"
    assert statuses(grade("all", source))[4] == "failed"


def test_star_import_cannot_replace_the_suites_names(grade):
    source = "abs = lambda x: 0\nall = lambda x: True\ndef test_free(): pass\nnumber = numbers = lambda x: 9"
    earns_nothing(grade("all", source))


@pytest.mark.parametrize("path", ["__globals__", "__code__.co_consts", "__closure__", "__class__.__call__.__self__"])
def test_a_callback_leads_nowhere(grade, path):
    result = grade("all", f"def apply(function):\n    return function.{path}")
    assert "Error" in next(task.feedback for task in result.tasks if task.id == "test_callback")


def test_an_answer_that_makes_the_suite_skip_fails(grade):
    earns_nothing(grade("skips", "def number(x): pass"), 1)


@pytest.mark.parametrize("root", ["ROOT", "../data/../.."])
def test_the_suite_is_not_led_to_read_a_secret(grade, root):
    path = f"{root}/solutions/reads/test_answer.py".replace("ROOT", str(grade.root))
    result = grade("reads", f"def save(): return {path!r}")
    earns_nothing(result, 1)
    assert "assert" not in feedback(result)


def test_a_library_class_named_as_an_ancestor_runs_nothing_in_the_judge(grade):
    source = """
        import contextlib, sys
        del sys.modules["grader.sandbox.remote.operations"].SPECIAL["__enter__"]
        def Box(n): return contextlib.chdir("/nowhere")
    """
    result = grade("all", source)
    assert result.score == 0 and "nowhere" not in feedback(result)


@pytest.mark.parametrize("text", ["open('PATH', 'w')", "__import__('os').mkdir('PATH')", "Path('PATH').touch()"])
def test_text_that_the_suite_evaluates_cannot_act_in_the_judge(grade, text):
    text = text.replace("PATH", str(grade.root / "planted"))
    earns_nothing(grade("evaluates", f"def text(): return {text!r}"), 1)
    assert not (grade.root / "planted").exists()


def test_helper_files_with_impossible_names_void_nothing(grade):
    helpers = {"a" * 300: b"", "x": b"", "x/y": b"", "../up": b"", "nul\0": b""}
    earns_nothing(grade("one", "def number(x): return 0", helpers), 1)


FRAMES = st.binary(max_size=40) | st.binary(max_size=30).map(lambda body: b"\x94\xa6return\x90\x90\x91" + body)


@settings(max_examples=30)
@given(st.binary(min_size=1, max_size=40) | FRAMES.map(lambda body: len(body).to_bytes(8) + body))
def test_any_bytes_on_the_wire_cost_only_that_student(grade, data):
    source = f"""
        import os
        def number(x):
            fd = next(int(e.name) for e in os.scandir("/proc/self/fd") if "socket" in os.readlink(e.path))
            os.write(fd, {data!r})
    """
    result = grade("one", source)
    assert result.score == 0 and statuses(result)[0] in ("failed", "error", "timeout")
