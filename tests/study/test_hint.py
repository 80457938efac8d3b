"""`grader hint` points at the line, through the real sandbox."""

import json
import os
import sys

import pytest
from click.testing import CliRunner
from master_support import cells_of, code, question, text, write_notebook
from study_support import flat, handout_of, kernel, study_course, text_of
from support import HALF_RIGHT, RIGHT, grader, write

from grader.cli import cli


def hint(*args):
    result = CliRunner().invoke(cli, ["hint", *map(str, args), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(study_course(tmp_path / "course"))
    return tmp_path / "course"


def test_first_the_line_and_then_the_change(course, tmp_path):
    wrong = RIGHT.replace("x * x", "x^2  # é").replace("\n", "\r\n")
    (file := tmp_path / "mine.py").write_bytes(wrong.encode())
    first, second = hint("sums", "--file", file), hint("sums", "--file", file)
    assert (first["task"], first["line"], first["fixed"]) == ("square", 6, wrong.replace("^", "**"))
    assert "mine.py, line 6" in first["text"] and "x**2" not in first["text"] and "x**2" in second["text"]
    assert file.read_bytes() == wrong.encode()


def test_a_change_that_breaks_another_task_is_not_offered(course, tmp_path):
    shared = "def double(x):\n    return x + x\n\ndef square(x):\n    return double(x)\n"
    told = hint("sums", "--file", write(tmp_path, {"sums.py": shared}) / "sums.py")
    assert (told["task"], told["line"], told["fixed"]) == ("square", None, None)
    assert "Multiply x by x." in told["text"]


def test_changes_that_loop_do_not_stop_the_search(course, tmp_path):
    slip = "total = n = 0\n    while n < x - 1:\n        total += x\n        n += 1\n    return total"
    file = write(tmp_path, {"sums.py": RIGHT.replace("return x * x", slip)}) / "sums.py"
    assert hint("sums", "--file", file)["line"] == 7


def test_a_handout_goes_by_its_public_checks(course, tmp_path, monkeypatch):
    monkeypatch.chdir(write(handout_of(course, tmp_path / "handout"), {"exercises/sums/sums.py": HALF_RIGHT}))
    assert "pass the public checks" in hint("sums")["text"]


def test_where_each_test_is_a_task_one_lucky_test_is_no_repair(tmp_path, monkeypatch):
    suite = "from work import f\ndef test_a(): assert f(5) == 4\ndef test_b(): assert f(9) == 100\n"
    files = {
        "exercises/plain/exercise.yaml": "title: Plain\nfile: work.py\n",
        "exercises/plain/work.py": "",
        "solutions/plain/work.py": "def f(x):\n    return {5: 4, 9: 100}[x]\n",
        "solutions/plain/test_work.py": suite,
        "mine.py": "def f(x):\n    return x\n",
    }
    monkeypatch.chdir(write(tmp_path, files))
    assert hint("plain", "--file", "mine.py")["fixed"] is None


def test_a_notebook_comes_back_whole(course, tmp_path):
    cells = [text("Mine"), code("%pwd\ndef square(x):\n    y = x * x"), code("def double(x):\n    return 2 * x")]
    told = hint("sums", "--file", write_notebook(tmp_path / "sums.ipynb", cells))
    cells[1]["source"] += "\n    return y"
    assert (told["cell"], told["line"], json.loads(told["fixed"])["cells"]) == (2, 3, cells)


def test_in_a_kernel_the_second_request_shows_the_change(course):
    with kernel(sys.executable, course, dict(os.environ)) as run:
        run("import grader"), run(RIGHT.replace("return x * x", "print(x * x)"))
        first, second = (text_of(run('grader.hint("sums")')) for _ in range(2))
    assert "is printed" in first and "return x * x" not in first and "+ return x * x" in second


def test_a_master_notebook_has_its_code_mended_and_its_answers_not_guessed(tmp_path, monkeypatch):
    master = [
        *question("q1", "def half(x):\n    return x / 2 # SOLUTION", "assert half(3) == 1.5"),
        *question("q2", "choice = 2 # SOLUTION", "assert choice == 2"),
    ]
    write_notebook(tmp_path / "lab.ipynb", master)
    assert grader("import", "lab.ipynb", "--course", tmp_path, cwd=tmp_path).returncode == 0
    monkeypatch.chdir(tmp_path)

    def attempt(half):
        cells = cells_of(tmp_path / "exercises/lab/lab.ipynb")
        for cell in cells:
            if cell["source"].startswith(("def half", "choice")):
                cell["source"] = f"def half(x):\n    {half}" if "half" in cell["source"] else "choice = 1"
        return hint("lab", "--file", write_notebook(tmp_path / "mine/lab.ipynb", cells))

    assert "return y" in attempt("y = x / 2")["fixed"]
    told = attempt("return x / 2")
    assert (told["task"], told["fixed"]) == ("q2", None) and "q2" in flat(told["text"])
