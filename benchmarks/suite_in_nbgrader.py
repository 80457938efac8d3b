"""A pytest suite's checks, as an nbgrader notebook."""

import ast
from pathlib import Path

from nbformat import NotebookNode

from benchmarks.rivals import SAMPLE_SIZE, Nbgrader, Sample, nbgrader_cell, notebook
from benchmarks.workloads import Workload


def grade_sample(workload: Workload, scratch: Path) -> Sample:
    nbgrader, folder = Nbgrader(scratch), scratch / "courses"
    nbgrader.hand_out(_notebook(workload, "pass"), folder)
    return nbgrader.grade([_notebook(workload, workload.answer(number)) for number in range(SAMPLE_SIZE)], folder)


def _notebook(workload: Workload, answer: str) -> NotebookNode:
    suite = ast.parse(workload.exercise.test_files("hidden")[0].read_text())
    tests = [node for node in suite.body if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")]
    set_up = [node for node in suite.body if node not in tests and not isinstance(node, ast.ImportFrom)]
    cells = [
        nbgrader_cell("answer", answer, solution=True),
        nbgrader_cell("set_up", ast.unparse(ast.Module(set_up, [])), locked=True),
    ]
    cells += [nbgrader_cell(test.name, ast.unparse(test.body[0]), grade=True, locked=True, points=1) for test in tests]
    return notebook(cells)
