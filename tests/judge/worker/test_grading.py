"""Right answers in any form pass, feedback says what is wrong, and the author's faults are not graded."""

import msgspec
import pytest
from engines import exercise_files, feedback, grading, statuses
from support import check_json, grader, tiny_course, write

REFERENCE = """
    def share(): return 0.123456
    def is_even(n): return n % 2 == 0
    def halves(n): return [i / 2 for i in range(n)]
    def counts(): return {"tp": 1, "fp": 2}
    def rows(data): return len(data)
    def text(): return "a" * 100 + "b"
    def draw():
        import random, numpy as np
        return [random.random(), np.random.rand(), np.random.default_rng().random(), hash("a")]
"""
SUITE = """
    import pandas as pd, pytest
    import answer
    from grader.testing import expect

    @pytest.fixture(scope="module")
    def data(): return pd.DataFrame({"x": [1, 2, 3]})

    def test_share(): assert answer.share() == pytest.approx(0.123456)  # hidden-comment
    def test_even(): assert answer.is_even(2) == True
    def test_halves(reference): expect(answer.halves(500), reference.halves(500))
    def test_counts(): assert answer.counts()["fp"] == 2
    def test_rows(data): assert answer.rows(data) == 3
    def test_rows_again(data): assert answer.rows(data) == 3 and list(data) == ["x"]
    def test_text(): assert answer.text() == "a" * 100 + "b"
    def test_draw(reference): assert answer.draw() == reference.draw()
"""
HOLDER = "import functools\ndef f(): return {'add': functools.partial(sum)}"
ONE = "def f(): return 1"
BROKEN = {
    "suite-syntax": (ONE, "def test_it(:", "test_answer.py, line 1 cannot be loaded"),
    "suite-import": (ONE, "import answer, nowhere", "No module named 'nowhere'"),
    "suite-empty": (ONE, "import answer", "no test that runs"),
    "suite-wrong": (
        ONE,
        "import answer\ndef test_it(): assert answer.f() == 2",
        "the reference fails test_it",
    ),
    "suite-fixture": (ONE, "import answer\ndef test_it(nothing): ...", "the reference fails test_it"),
    "suite-unrelated": (ONE, "def test_it(): assert 1", "never imports answer"),
    "reference-syntax": (
        "def f(:",
        "import answer\ndef test_it(): assert answer.f() == 1",
        "reference is broken",
    ),
    "reference-raises": (
        "def f(): 1 / 0",
        "import answer\ndef test_it(): assert answer.f() == 1",
        "ZeroDivision",
    ),
    "by-path": (
        ONE,
        "import answer, pathlib\ndef test_it(): pathlib.Path(__file__).with_name('answer.py').read_text()",
        "opens answer.py by its path",
    ),
    "by-exec": (
        ONE,
        "import answer\ndef test_it(): __import__('builtins').exec(open(answer.__file__).read())",
        "runs text of the student's",
    ),
    "as-program": (
        ONE,
        "import answer, subprocess, sys\ndef test_it(): subprocess.Popen([sys.executable, 'answer.py'])",
        "starts a program",
    ),
    "equal-to-data": (
        "class A:\n    def __eq__(self, other): return other == 1",
        "import answer\ndef test_it(): assert answer.A() == 1",
        "cannot cross",
    ),
}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    files = exercise_files("values", REFERENCE, SUITE) | {"course.yaml": "packages: [numpy, not_installed]"}
    files |= exercise_files("exists", ONE, "from answer import f\ndef test_it(): assert f is not None")
    files |= exercise_files("one", ONE, "import answer\ndef test_it(): assert answer.f() == 1")
    files |= exercise_files("holds", HOLDER, "import answer\ndef test_it(): assert answer.f()['add']([1, 2]) == 3")
    for id, (reference, suite, _) in BROKEN.items():
        files |= exercise_files(id, reference, suite)
    with grading(tmp_path_factory.mktemp("course"), files) as grade:
        yield grade


def changed(grade, definition):
    return grade("values", f"{REFERENCE}\n    import numpy as np, pandas as pd\n    {definition}\n")


@pytest.mark.parametrize(
    "definition",
    [
        "def is_even(n): return np.True_",
        "def share(): return np.float64(0.123456)",
        "def share(): return np.array(0.123456)",
        "def halves(n): return pd.Series(np.arange(n) / 2, index=range(7, n + 7))",
        "def halves(n): return tuple(np.arange(n) / 2)",
        "def counts(): return __import__('collections').Counter(fp=2)",
        "def share(): print('debug'); __import__('warnings').warn('careful'); return 0.123456",
        "def rows(data): data.drop(index=0, inplace=True); return len(data) + 1",
    ],
)
def test_right_answers_in_other_forms(grade, definition):
    result = changed(grade, definition)
    assert result.status == "passed", feedback(result)


@pytest.mark.parametrize(
    "definition, message",
    [
        ("def share(): return 12.3456", "share() gave 12.3456, expected 0.123456. That is a percentage"),
        ("def share(): return 0.12", "It looks rounded"),
        ("def share(): return '0.123456'", "That is text"),
        ("def share(): return [0.123456]", "a sequence holding one item"),
        ("def share(): print(0.123456)", "It printed its answer"),
        ("def counts(): return {'FP': 2}", "counts() gave {'FP': 2}, which has no 'fp'"),
        ("def halves(n): return [i / 2 + (i == 432) for i in range(n)]", "At [432] it has 217.0, not 216.0"),
        ("def halves(n): return [i / 2 for i in range(n - 1)]", "length 499, not 500"),
        ("def halves(n): return np.arange(n).reshape(-1, 1) / 2", "the shape is (500, 1)"),
        ("def text(): return 'a' * 100 + 'c'", "differs from character 101"),
        ("def share(): raise ValueError('\\x1b[2J')", "raised ValueError: ?[2J"),
    ],
)
def test_feedback(grade, definition, message):
    result = changed(grade, definition)
    assert message in feedback(result)
    assert (result.score, result.max_score) == (7, 8)
    everything = msgspec.json.encode(result).decode()
    assert not any(source in everything for source in ("assert", "hidden-comment", "approx", "n % 2"))


@pytest.mark.parametrize("stub", ["def f(): pass", "def f():\n    x = ...\n    return x", "f = None", '"""To do."""'])
def test_a_placeholder_is_not_started(grade, stub):
    assert grade("one", stub).status == "not_started"


def test_an_extra_value_beside_an_object_costs_nothing(grade):
    assert grade("holds", HOLDER.replace("{", "{'extra': 1, ")).score == 1


def test_a_missing_name_never_passes(grade):
    assert statuses(grade("exists", "g = 1")) == ["failed"]


@pytest.mark.parametrize("id", BROKEN)
def test_an_authors_fault_is_not_graded(grade, id):
    result = grade(id, ONE)
    assert (result.status, result.score) == ("not_graded", None)
    assert "For the author" in feedback(result) and BROKEN[id][2] in feedback(result)
    assert "def f" not in feedback(result)


def test_a_package_that_the_course_offers_and_the_machine_lacks(grade):
    assert changed(grade, "def share(): import not_installed").status == "not_graded"
    assert changed(grade, "def share(): import not_offered").score == 7
    assert changed(grade, "def share(): raise ModuleNotFoundError(name='not_installed')").score == 7
    assert changed(grade, "import not_installed").score == 8


def test_a_test_with_no_task_is_the_authors_fault(tmp_path):
    course = tiny_course(tmp_path)
    write(course, {"solutions/sums/test_more.py": "def test_loose(): ..."})
    run = grader("check", "sums", "--course", course, "--file", course / "solutions/sums/sums.py")
    assert run.returncode == 2 and "joins no task" in " ".join(run.stdout.split())


def test_an_edited_suite_is_not_answered_from_the_cache(tmp_path):
    course = tiny_course(tmp_path)
    right = write(tmp_path, {"sums.py": (course / "solutions/sums/sums.py").read_text()}) / "sums.py"
    assert check_json("sums", "--course", course, "--file", right)["score"] == 5
    write(course, {"solutions/sums/sums.py": "def double(x): return 0\ndef square(x): return x * x"})
    assert check_json("sums", "--course", course, "--file", right)["score"] is None
