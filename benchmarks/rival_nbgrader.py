"""The same checks under nbgrader, in an environment of its own."""

import ast
import csv
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.timing import CORES, ENVIRONMENT, run
from benchmarks.workloads import Workload

_PER_CORE = 4


def grade_sample(workload: Workload, scratch: Path) -> tuple[float, list[float]]:
    """Seconds per submission with all cores at work, and the scores of the first students."""
    home = scratch / "nbgrader"
    same = [f"{name}=={version(name)}" for name in ("numpy", "pandas", "scikit-learn", "pytest")]
    run("uv", "venv", "--no-config", home, cwd=scratch)
    run("uv", "pip", "install", "--no-config", "--compile-bytecode", "--python", home, "nbgrader", *same)
    command = ("env", f"PATH={home / 'bin'}:{ENVIRONMENT['PATH']}", "nbgrader")
    courses = [scratch / f"course{core}" for core in range(CORES)]
    for core, course in enumerate(courses):
        _write(course / "source/work/work.ipynb", _notebook(workload, "pass"))
        run(*command, "generate_assignment", "work", cwd=course)
        for number in range(core * _PER_CORE, (core + 1) * _PER_CORE):
            _write(
                course / f"submitted/s{number:05}/work/work.ipynb",
                _notebook(workload, workload.answer(number)),
            )
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda course: run(*command, "autograde", "work", cwd=course), courses))
    each = (time.perf_counter() - start) / (CORES * _PER_CORE)
    scores = {}
    for course in courses:
        run(*command, "export", cwd=course)
        with (course / "grades.csv").open() as file:
            scores |= {line["student_id"]: float(line["score"]) for line in csv.DictReader(file)}
    return each, [scores[student] for student in sorted(scores)]


def _notebook(workload: Workload, answer: str) -> nbformat.NotebookNode:
    def cell(id: str, source: str, **roles: object) -> nbformat.NotebookNode:
        blank = {"grade": False, "solution": False, "locked": False, "task": False}
        return new_code_cell(source, metadata={"nbgrader": {**blank, **roles, "grade_id": id, "schema_version": 3}})

    suite = ast.parse(workload.exercise.test_files("hidden")[0].read_text())
    tests = [node for node in suite.body if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")]
    set_up = [node for node in suite.body if node not in tests and not isinstance(node, ast.ImportFrom)]
    cells = [
        cell("answer", answer, solution=True),
        cell("set_up", ast.unparse(ast.Module(set_up, [])), locked=True),
    ]
    cells += [cell(test.name, ast.unparse(test.body[0]), grade=True, locked=True, points=1) for test in tests]
    return new_notebook(cells=cells, metadata={"kernelspec": {"name": "python3", "display_name": "Python"}})


def _write(path: Path, notebook: nbformat.NotebookNode) -> None:
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)
