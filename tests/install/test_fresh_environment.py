"""Install from a wheel and from a git URL, away from the checkout. Needs uv and a package index."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from master_support import cells_of, filled, import_master, question, shows
from study_support import kernel, study_course, text_of
from support import REPO, RIGHT, grader

from grader.course.load import load_course
from grader.study.notebook_writer import notebook_text

ODDS = (REPO / "solutions/odds-conversions/odds.py").read_text(encoding="utf-8")


def environment():
    return {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV", "JPY_SESSION_NAME")}


def sh(*command, cwd):
    run = subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True, timeout=400)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as a git repository, with its wheel in dist/."""
    root = tmp_path_factory.mktemp("source")
    for name in ("grader", "exercises", "solutions"):
        shutil.copytree(REPO / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "course.yaml"):
        shutil.copy(REPO / name, root)
    sh("git", "init", "--quiet", "--template=", cwd=root)
    sh("git", "add", ".", cwd=root)
    sh(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-qm",
        "Copy",
        cwd=root,
    )
    sh("uv", "build", "--wheel", cwd=root)
    return root


def study_with(programs, folder):
    assert "torch" not in sh("uv", "pip", "list", "--python", programs / "python", cwd=folder)
    assert "report.html" in sh(programs / "grader", "demo", cwd=folder)
    sh(programs / "grader", "start", "my work", "--notebooks", cwd=folder)
    (folder / "my work/exercises/odds-conversions/odds.py").write_text(ODDS, encoding="utf-8")
    checked = sh(programs / "python", "-m", "grader", "check", "odds-conversions", "--json", cwd=folder / "my work")
    assert (json.loads(checked)["suite"], json.loads(checked)["score"]) == ("hidden", 10)


def work_in_a_notebook_that_carries_the_grader(programs, root):
    import_master(root, question("q1", "n = len(open('rain.txt').read())  # SOLUTION", shows("n == 3", "True")))
    (root / "course/exercises/hw/rain.txt").write_text("1 2")
    grader("handout", root / "alone", "--notebooks", cwd=root / "course")
    shutil.rmtree(root / "course")
    cells = filled(cells_of(root / "alone/hw.ipynb"), "n = len(open('rain.txt').read())")
    with kernel(programs / "python", root / "alone", environment()) as run:
        assert "No module named 'grader'" in text_of(run("import grader"))
        ready, _, checked = (text_of(run(cell["source"])) for cell in cells if cell["cell_type"] == "code")
    assert "Ready" in ready and "Passed: 1/1" in checked, (ready, checked)
    assert not list(programs.parent.glob("lib/*/site-packages/grader/bundled"))
    listed = subprocess.run([programs / "grader", "list"], cwd=root, env=environment(), capture_output=True, text=True)
    assert "came without one" in listed.stderr


def test_the_wheel_then_notebooks_that_install_the_grader(source, tmp_path):
    """One test, so that the slow part, the libraries, is installed once."""
    home, runtime = tmp_path / "home", tmp_path / "runtime"
    home.mkdir(), runtime.mkdir()
    sh("uv", "venv", "--python", sys.executable, "env", cwd=tmp_path)
    programs = tmp_path / "env/bin"
    pip = ("uv", "pip", "--no-config")
    sh(*pip, "install", "--python", programs / "python", *source.glob("dist/*.whl"), cwd=home)
    study_with(programs, home)

    # Here the solutions lie inside a folder that Python needs.
    [reference] = tmp_path.glob("env/lib/*/site-packages/grader/bundled/solutions/odds-conversions/odds.py")
    (home / "thief.py").write_text(f"exec(open({str(reference)!r}).read())", encoding="utf-8")
    command = [programs / "grader", "check", "odds-conversions", "--file", "thief.py", "--json"]
    stolen = json.loads(subprocess.run(command, cwd=home, env=environment(), capture_output=True).stdout)
    assert stolen["score"] == 0 and "PermissionError" in stolen["notes"][0]

    # Now as Colab is: the libraries, pip and a kernel, but no grader.
    sh(*pip, "uninstall", "--python", programs / "python", "oddsgrader", cwd=home)
    sh(*pip, "install", "--python", programs / "python", "pip", "ipykernel", cwd=home)
    work_in_a_notebook_that_carries_the_grader(programs, tmp_path / "carried")
    sh(*pip, "uninstall", "--python", programs / "python", "oddsgrader", cwd=home)
    root = study_course(tmp_path / "course")
    with (root / "course.yaml").open("a") as file:
        file.write(f"install: git+{source.as_uri()}\n")
    course = load_course(root)
    notebook = nbformat.reads(notebook_text(course, course.exercise("sums")), 4)
    setup, double, square, check = [cell for cell in notebook.cells if cell.cell_type == "code"]
    double.source, square.source = RIGHT.split("\n\n\n")
    self_study = nbformat.read(home / "my work/exercises/odds-conversions/odds.ipynb", 4)

    with kernel(programs / "python", runtime, environment()) as run:
        assert "No module named 'grader'" in text_of(run("import grader"))
        assert "Ready: Sums" in text_of(run(setup.source))
        run(double.source), run(square.source)
        assert "Passed: 5/5 on the public checks" in text_of(run(check.source))
        run(self_study.cells[0].source), run(ODDS)
        assert "Passed: 10/10 points" in text_of(run(self_study.cells[-1].source))

    nbformat.write(notebook, tmp_path / "sums.ipynb")
    assert "Passed: 5/5 points" in grader("check", "--file", tmp_path / "sums.ipynb", "--course", root).stdout
    study_with(programs, runtime)
    written = (runtime / "my work/exercises/odds-conversions/odds.ipynb").read_text(encoding="utf-8")
    assert source.as_uri() not in written and "oddsgrader-0.1.0-py3-none-any.whl" in written


def test_an_editable_install_copies_no_solutions(source, tmp_path):
    sh("uv", "venv", "--python", sys.executable, "env", cwd=tmp_path)
    sh("uv", "pip", "--no-config", "install", "--python", "env/bin/python", "--no-deps", "-e", source, cwd=tmp_path)
    found = sh(tmp_path / "env/bin/python", "-c", "import grader; print(grader.__file__)", cwd=tmp_path)
    assert found.startswith(str(source)) and not list(tmp_path.rglob("solutions"))
