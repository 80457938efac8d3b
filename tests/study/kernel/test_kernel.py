"""A handout's notebooks in a real IPython kernel, in an empty folder."""

import os
import sys

import nbformat
import pytest
from study_support import kernel, study_course, text_of
from support import HALF_RIGHT, RIGHT, check_json, write

from grader.course.load import load_course
from grader.errors import UserError
from grader.study.notebook_setup import unpack
from grader.study.notebook_writer import notebook_text, write_notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return load_course(study_course(tmp_path_factory.mktemp("course")))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("runtime")


@pytest.fixture(scope="module")
def run(folder):
    with kernel(sys.executable, folder, {**os.environ, "JPY_SESSION_NAME": "sums.ipynb"}) as run:
        yield run


def notebook_of(course, id):
    notebook = nbformat.reads(notebook_text(course, course.exercise(id)), 4)
    nbformat.validate(notebook)
    return notebook, [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_a_code_exercise_from_stub_to_submission(course, folder, run):
    notebook, (setup, double, square, check) = notebook_of(course, "sums")
    assert text_of(run(setup.source)) == "Ready: Sums, from Arithmetic."
    data = run("from course_data import load\nprint(load(), open('own.txt').read())")
    assert text_of(data) == "41 beside the stub"
    run(double.source), run(square.source)
    assert "Not started" in text_of(run(check.source))

    run(f"%%time\n{HALF_RIGHT}")
    (shown,) = run(check.source)
    assert "2/5 on the public checks" in text_of([shown]) and "not your grade" in shown.data["text/html"]
    assert "cell 6, line 7" in text_of(run('grader.hint("sums")'))
    judges = "import psutil; [child.pid for child in psutil.Process().children()]"
    first_judges = text_of(run(judges))

    run("def square(x):\n    return x * y")
    assert "cell 10, line 2" in text_of(run(check.source))

    write(folder, {"two.txt": "2"})
    run(f"power = int(open({str(folder / 'two.txt')!r}).read())\ndef square(x):\n    return x**power")
    assert "`square` relies on the file" in text_of(run(check.source))

    double.source, square.source = RIGHT.split("\n\n\n")[0], "def square(x):\n    return x**power"
    run("power = 2"), run(square.source)
    run("1 / 0\ndef square(x):\n    return 0")
    nbformat.write(notebook, folder / "sums.ipynb")
    warned = text_of(run(check.source))
    assert "Passed: 5/5" in warned and "saved notebook does not define `power`" in warned

    square.source = f"power = 2\n{square.source}"
    nbformat.write(notebook, folder / "sums.ipynb")
    assert "Note" not in text_of(run(check.source))
    assert "Nothing has been sent" in text_of(run('grader.submit("sums")'))
    assert text_of(run(judges)) == first_judges != "[]"

    graded = check_json("sums", "--file", folder / "sums.ipynb", "--course", course.root)
    assert (graded["suite"], graded["score"], graded.get("notes")) == ("hidden", 5, None)


def test_a_quiz_is_handed_in_as_the_saved_notebook(course, run, tmp_path):
    notebook, (setup, quiz) = notebook_of(course, "words")
    run(setup.source)
    quiz.outputs = run(quiz.source, ["even", "It halves.", ""])
    assert "twice two" not in text_of(quiz.outputs)

    nbformat.write(notebook, tmp_path / "Copy of words.ipynb")
    graded = check_json("words", "--file", tmp_path / "Copy of words.ipynb", "--course", course.root)
    assert [(task["status"], task.get("answer")) for task in graded["tasks"]] == [
        ("passed", "even"),
        ("not_graded", "It halves."),
    ]


def test_errors_have_no_traceback_and_never_reach_the_bundled_course(course, run):
    run(notebook_of(course, "sums")[1][0].source)
    (error,) = run('grader.check("odds-conversions")')
    assert len(error.traceback) == 1 and error.traceback[0].startswith("Arithmetic has no exercise")


def test_a_notebook_carries_the_public_half_and_nothing_else(course, tmp_path):
    packed = notebook_of(course, "sums")[1][0].source.rpartition(', "')[2].removesuffix('")')
    root = unpack(packed, tmp_path)

    assert {path.relative_to(root).as_posix() for path in root.rglob("*.*")} == {
        "course.yaml",
        *(f"exercises/{name}" for name in ("course_data.py", "data/numbers.txt")),
        *(f"exercises/sums/{name}" for name in ("exercise.yaml", "own.txt", "sums.py", "test_examples.py")),
    }
    with pytest.raises(UserError, match="has been changed"):
        unpack(packed[:-40], tmp_path)
    with pytest.raises(UserError, match="newer grader"):
        unpack(packed.replace("v1", "v2", 1), tmp_path)


def test_an_existing_notebook_is_never_overwritten(course, tmp_path):
    write(tmp_path, {"sums.ipynb": "mine"})
    assert write_notebook(course, course.exercise("sums"), tmp_path).read_text() == "mine"


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"course.yaml": "install: grader>=1"}, "someone else's"),
        ({"exercises/data/big.bin": os.urandom(5_100_000)}, "limit of 5 MB"),
    ],
    ids=["stranger", "too big"],
)
def test_notebooks_that_would_not_work_are_refused(tmp_path, files, cause):
    course = load_course(write(study_course(tmp_path), files))
    with pytest.raises(UserError, match=cause):
        notebook_text(course, course.exercise("sums"))
