"""A file's score does not depend on who was graded before it, or on what was preloaded."""

import pytest
from engines import exercise_files, feedback, grading

TOTAL = "import time\ndef total(path):\n    time.sleep(0.005)\n    return int(open(path).read())\n"
FILES = {
    **exercise_files(
        "file",
        TOTAL,
        """
        import pathlib
        import answer
        def test_it(reference):
            pathlib.Path("in.txt").write_text("6")
            assert answer.total("in.txt") == reference.total("in.txt")
        """,
    ),
    **exercise_files(
        "filters",
        "def f(): return 1",
        """
        import warnings
        import answer
        def test_lenient(): assert answer.f() == 1
        def test_strict():
            warnings.simplefilter("error")
            assert answer.f() == 1
        """,
    ),
    **exercise_files(
        "draws",
        "def f(x): return x",
        """
        import random
        import answer
        from grader.testing import once
        data = once(lambda: random.random())
        def test_it(): assert data() and answer.f(x := random.random()) == x
        """,
    ),
}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    with grading(tmp_path_factory.mktemp("course"), FILES) as grade:
        yield grade


def test_a_file_changed_under_the_reference_is_not_remembered(grade):
    grade("file", "def total(path):\n    open(path, 'w').write('0')\n    return 0")
    assert grade("file", TOTAL).score == 1


def test_a_warning_filter_ends_with_its_test(grade):
    warns = "import warnings\ndef f():\n    warnings.warn('careful')\n    return 1"
    assert [[task.score for task in grade("filters", warns).tasks] for _ in range(2)] == [[1, 0], [1, 0]]


def test_the_run_that_builds_a_data_set_draws_as_later_ones_do(grade):
    [check] = grade("draws", "def f(x): return x").tasks[0].checks
    assert check.got == check.expected != ""


def test_preloading_changes_nothing(grade, tmp_path):
    source = "import numpy\ndef f(x): return numpy.random.rand()"
    with grading(tmp_path, FILES, sources=[source]) as preloaded:
        assert feedback(preloaded("draws", source)) == feedback(grade("draws", source))
