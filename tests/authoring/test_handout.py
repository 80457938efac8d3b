import json
import shutil

import pytest
from support import RIGHT, check_json, grader, tiny_course, write

from grader.authoring.scaffold import from_bundled, from_template
from grader.course.load import load_course
from grader.study.notebook_writer import notebook_text
from grader.submissions.misplaced import is_untouched_stub
from grader.submissions.submission import Submission


@pytest.fixture
def course(tmp_path):
    root = tiny_course(tmp_path / "course")
    from_template(root, "recap", "quiz")
    settings = """
        # A remark that is not for students.
        units: [{title: First, exercises: [sums]}, {title: Second, exercises: [recap]}]
        assignments: [{id: week1, exercises: [sums], due: 2027-03-01 17:00}, {id: week2, exercises: [recap]}]
    """
    extras = {"exercises/data/n.csv": "1", "solutions/shared.py": "SECRET = 1", ".grader/token": "secret"}
    return write(root, {"course.yaml": settings, **extras})


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_text("latin-1") for p in folder.rglob("*") if p.is_file()}


def test_a_handout_is_the_public_half_and_checks_with_it(course, tmp_path):
    out = tmp_path / "out"
    run = grader("handout", out, "--course", course)
    assert (run.returncode, "ship with" in run.stdout) == (0, False)
    assert sorted(contents(out)) == [
        "README.md",
        "course.yaml",
        "exercises/data/n.csv",
        "exercises/recap/exercise.yaml",
        "exercises/recap/recap.yaml",
        "exercises/sums/exercise.yaml",
        "exercises/sums/sums.py",
        "exercises/sums/test_examples.py",
        "oddsgrader-0.1.0-py3-none-any.whl",
    ]
    assert "remark" not in contents(out)["course.yaml"]
    write(out, {"exercises/sums/sums.py": RIGHT})
    result = check_json("sums", cwd=out)
    assert (result["suite"], result["status"]) == ("public", "passed")

    again = grader("handout", out, "--course", course)
    assert (again.returncode, "is not empty" in again.stderr) == (2, True)
    assert contents(out)["exercises/sums/sums.py"] == RIGHT


def test_an_assignment_is_a_course_of_its_own(course, tmp_path):
    grader("handout", tmp_path / "out", "--assignment", "week1", cwd=course)
    part, whole = load_course(tmp_path / "out"), load_course(course)
    assert [exercise.id for exercise in part.exercises] == ["sums"]
    assert (part.title, part.units, part.assignments) == ("course", whole.units[:1], whole.assignments[:1])


def test_notebooks_hold_no_answers(course, tmp_path):
    assert grader("handout", tmp_path / "out", "--notebooks", cwd=course).returncode == 0
    notebooks = contents(tmp_path / "out")
    assert sorted(notebooks) == ["recap.ipynb", "sums.ipynb"]
    assert all(json.loads(text)["cells"] for text in notebooks.values())
    assert "raise NotImplementedError" in notebooks["sums.ipynb"]
    assert "x * x" not in notebooks["sums.ipynb"]


def test_exercises_with_one_file_name_each_get_a_notebook(course, tmp_path):
    for half in ("exercises", "solutions"):
        shutil.copytree(course / half / "sums", course / half / "resit")
    assert grader("handout", tmp_path / "out", "--notebooks", cwd=course).returncode == 0
    assert sorted(contents(tmp_path / "out")) == ["recap.ipynb", "resit/sums.ipynb", "sums/sums.ipynb"]


def test_nothing_is_written_when_answers_would_go_with_it(course, tmp_path):
    (course / "exercises/data/more").symlink_to(course / "solutions/sums/mistakes")
    write(course, {"exercises/sums/sums.py.bak": RIGHT})
    run = grader("handout", tmp_path / "out", cwd=course)
    assert run.returncode == 2
    assert "exercises/data/more/adds.py: this is a link into solutions/" in run.stderr
    assert "exercises/sums/sums.py.bak: this is a copy of solutions/sums/sums.py" in run.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("folder", ["exercises/zip", "."])
def test_an_autograder_never_lands_among_public_files(course, folder):
    assert grader("handout", folder, "--for", "gradescope", cwd=course).returncode == 2
    assert not list(course.rglob("*.zip"))


def test_the_instructor_hears_which_answers_ship_with_the_grader(course, tmp_path):
    from_bundled(course, "chances", "odds-conversions")
    from_bundled(course, "kinds", "regression-vs-classification")
    output = grader("handout", tmp_path / "out", cwd=course).stdout
    assert "look them up:\n  chances, kinds\n" in output


def test_a_variables_prompt_stands_above_its_cell_and_the_stub_is_no_work(tmp_path):
    stub = "given = 3\nlimit = ...\nwhy = ...\n"
    tasks = "[{id: limit, prompt: Set it.}, {id: why, manual: true, prompt: Say why.}]"
    files = {"exercise.yaml": f"title: Limit\nfile: limit.py\ntasks: {tasks}", "limit.py": stub}
    course = load_course(write(tmp_path, {f"exercises/limit/{name}": text for name, text in files.items()}))
    (exercise,) = course.exercises
    cells = ["".join(cell["source"]) for cell in json.loads(notebook_text(course, exercise))["cells"]]
    assert cells[2:7:2] == stub.splitlines() and "Set it." in cells[3] and "Say why." in cells[5]
    assert is_untouched_stub(exercise, Submission(stub, "limit.py"))
    assert not is_untouched_stub(exercise, Submission(f"{stub}# It ignores muscle.", "limit.py"))
