"""The student's commands, in a workspace, a handout and no place at all."""

import json
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner
from study_support import flat, handout_of, study_course
from support import HALF_RIGHT, REPO, RIGHT, STUB, check_json, grader, write

from grader.cli import cli

SUMS = "exercises/sums/sums.py"


def run(*args, input=None):
    """In this process, which is quicker; the engine's processes are real."""
    result = CliRunner().invoke(cli, list(map(str, args)), input=input, catch_exceptions=False)
    return result.exit_code, flat(result.output)


def said(*args, **options):
    return run(*args, **options)[1]


@pytest.fixture
def course(tmp_path):
    return study_course(tmp_path / "course")


@pytest.fixture
def workspace(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("start", "my work", "--course", course)[0] == 0
    monkeypatch.chdir("my work")
    return tmp_path / "my work"


@pytest.fixture
def handout(course, tmp_path, monkeypatch):
    monkeypatch.chdir(handout_of(course, tmp_path / "handout"))
    return tmp_path / "handout"


def test_from_first_hint_to_a_pass(workspace):
    assert "0 of 2 done" in said() and "Next: Sums" in said()
    assert "Double and square a number. double (2 points) Twice x." in said("show")
    assert "Hint 1 of 2 for `double`" in said("hint")
    assert "Multiply. • Return 2 * x. That is the last hint" in said("hint")
    assert "Hint 2 of 2" in said("hint")

    write(workspace, {SUMS: HALF_RIGHT})
    assert "One small change makes `square` pass" in said("hint")
    assert "sums code 2/5 <- next" in said("list")
    assert "x * x" not in said("solution", input="n\n")
    shown = said("solution", input="y\n")
    assert "x + x" in shown and "x * x" in shown

    write(workspace, {SUMS: RIGHT})
    code, output = run("check")
    assert code == 0 and "Course: Arithmetic" in output and "Passed: 5/5 points. Next: Words" in output
    assert "not your grade" not in output
    assert "Basics (1 of 1 done)" in said("list") and "Theory (0 of 1 done)" in said("list")
    assert "x * x" in said("solution", "sums")
    assert "Halve it." in said("hint")
    assert "It is twice two." in said("solution", "--yes")


def test_which_exercise_is_meant(workspace, monkeypatch):
    assert run("show", "smus") == (2, "Error: Arithmetic has no exercise 'smus'. Did you mean 'sums'?")
    assert said("show", "exercises/words/").startswith("Words")
    monkeypatch.chdir("exercises/words")
    assert "What is 4?" in said("show")


def test_a_workspace_holds_no_secret_and_finds_the_data_under_plain_python(workspace):
    everything = b"".join(path.read_bytes() for path in workspace.rglob("*") if path.is_file())
    assert b"return x * x" not in everything and b"twice two" not in everything

    write(workspace, {SUMS: "from course_data import load\nprint(load())\n"})
    for cwd in (workspace, workspace / "exercises/sums"):
        assert subprocess.check_output([sys.executable, workspace / SUMS], cwd=cwd, text=True) == "41\n"


def test_starting_again_adds_what_is_new_and_keeps_the_work(workspace, course):
    write(workspace, {SUMS: HALF_RIGHT})
    (workspace / "exercises/words/words.yaml").unlink()
    write(course, {SUMS: f"# new\n{STUB}", "exercises/extra/sums.py": f"# new\n{STUB}", "exercises/data/b": "1"})

    output = said("start", ".")
    assert "Files added: 2. Updated: 1." in output and "Kept your exercises/sums/sums.py" in output
    assert (workspace / SUMS).read_text() == HALF_RIGHT
    assert (workspace / "exercises/extra/sums.py").read_text().startswith("# new")
    assert "Files added: 0. Updated: 0." in said("start", ".")
    assert (workspace / SUMS).read_text() == HALF_RIGHT


@pytest.mark.parametrize("name", ["progress.json", "workspace.json"])
@pytest.mark.parametrize("content, cause", [('{"version": 2, "checks": 1}', "newer grader"), ("{", "damaged")])
def test_state_that_cannot_be_read_is_named_and_left_alone(workspace, name, content, cause):
    write(workspace, {f".grader/{name}": content})
    code, output = run("hint")
    assert code == 2 and name in output and cause in output
    assert (workspace / ".grader" / name).read_text() == content


def test_work_in_the_notebook_is_checked_in_place_of_the_stub(workspace):
    run("start", ".", "--notebooks")
    assert "Files added: 0. Updated: 0." in said("start", ".")
    path = workspace / "exercises/sums/sums.ipynb"
    text = path.read_text(encoding="utf-8").replace("raise NotImplementedError", "return 2 * x")
    path.write_text(text, encoding="utf-8")

    output = said("check")
    assert "File: exercises/sums/sums.ipynb" in output and "Not yet: 2/5" in output and "Note" not in output
    run("submit")
    assert zipfile.ZipFile("submission.zip").namelist() == ["sums/sums.ipynb"]

    write(workspace, {SUMS: RIGHT})
    assert "Nothing was handed in. Both exercises/sums/sums.py and sums.ipynb hold work" in said("submit")


def test_a_missing_file_and_a_moved_course(workspace, course):
    (workspace / SUMS).unlink()
    assert run("check") == (2, f"Error: {SUMS} is missing. `grader start .` puts the stub back.")
    moved = course.rename(course.with_name("moved"))
    assert "no longer at" in said("list")
    assert run("start", ".", "--course", moved)[0] == 0
    assert "Arithmetic" in said("list")


def test_a_handout_has_public_checks_only(handout):
    assert "a handout" in said()
    assert "has no exercise 'odds-conversions'" in said("check", "odds-conversions")
    assert "solutions are with your instructor" in said("solution", "sums", "--yes")
    write(handout, {SUMS: RIGHT})
    code, output = run("check")
    assert code == 0 and "5/5 on the public checks" in output and "not your grade" in output


def test_submit_writes_one_zip_that_grade_reads(handout, course, tmp_path):
    assert "nothing to hand in" in said("submit", "week1")
    write(handout, {SUMS: f"from tools import double\n{HALF_RIGHT.split(chr(10) * 3)[1]}"})
    write(handout, {"exercises/sums/tools.py": RIGHT})

    output = said("submit")
    assert "Unfinished: square" in output and "Nothing has been sent" in output
    assert "not started: extra" in output and "missing: words" in output
    assert sorted(zipfile.ZipFile("submission.zip").namelist()) == ["sums/sums.py", "sums/tools.py"]

    write(tmp_path, {"class/ada/submission.zip": (handout / "submission.zip").read_bytes()})
    grader("grade", tmp_path / "class", "--out", tmp_path / "out", "--course", course, "--trust", "--jobs", 1)
    (result,) = json.loads((tmp_path / "out/results.json").read_text())
    assert (result["student"], result["exercise"], result["score"]) == ("ada", "sums", 2)


def test_submit_never_overwrites_a_zip_of_the_learners_own(handout):
    write(handout, {"words.zip": "mine", "exercises/words/words.yaml": "parity: even"})
    assert "Rename it" in said("submit", "words")
    assert (handout / "words.zip").read_text() == "mine"


def test_check_a_named_file_from_anywhere(course, tmp_path):
    file = write(tmp_path, {"elsewhere/answer.py": HALF_RIGHT}) / "elsewhere/answer.py"
    checked = grader("check", "sums", "--file", file, "--course", course, "--json", cwd=file.parent)

    result = json.loads(checked.stdout)
    assert (checked.returncode, result["suite"], result["score"]) == (1, "hidden", 2)
    assert result["tasks"][1]["mistake"] == "adds"
    assert not list(tmp_path.rglob(".grader"))


def test_a_file_that_names_no_exercise_is_not_checked_against_a_guess(tmp_path):
    checked = grader("check", "--file", "bmi.py", cwd=write(tmp_path, {"bmi.py": HALF_RIGHT}))
    assert checked.returncode == 2 and "bmi.py is named after no exercise" in checked.stderr


def test_a_broken_suite_exits_2(course, monkeypatch):
    monkeypatch.chdir(write(course, {"solutions/sums/test_sums.py": "import nothing_here", SUMS: RIGHT}))
    code, output = run("check", "sums")
    assert code == 2 and "This is not a zero" in output


def test_outside_any_course_the_bundled_one_is_used(tmp_path):
    assert "grader start DIR" in grader(cwd=tmp_path).stdout
    listed = json.loads(grader("list", "--json", cwd=tmp_path).stdout)
    assert {"odds-conversions": "code", "odds-in-words": "quiz"}.items() <= {e["id"]: e["kind"] for e in listed}.items()
    write(tmp_path, {"odds.py": (REPO / "solutions/odds-conversions/odds.py").read_bytes()})
    assert check_json("odds-conversions", cwd=tmp_path)["status"] == "passed"
    assert [path.name for path in tmp_path.iterdir()] == ["odds.py"]


def test_reading_commands_import_nothing_heavy(workspace):
    script = """if True:
        import sys, grader
        assert [name for name in sys.modules if name.startswith("grader.")] == []
        from grader.cli import cli
        for command in ("list", "show", "hint"):
            cli([command], standalone_mode=False)
        heavy = {"numpy", "pandas", "pytest", "IPython", "nbformat", "plotext", "grader.judge.engine"}
        assert not heavy & sys.modules.keys(), heavy & sys.modules.keys()
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
