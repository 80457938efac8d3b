"""Write an exercise as a notebook that works alone in an empty runtime."""

import ast
import json
from collections.abc import Collection
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import read_python, write_whole
from grader.notebooks.student_copy import SETUP_CELL_ID
from grader.reports.terminal.prompt import introduction, task_markdown
from grader.source.notebook import KERNEL, notebook_json
from grader.source.statements import DEFINITIONS, defined_by
from grader.study.notebook_setup import setup_cell
from grader.submissions.notebooks import parse_notebook

_FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab and for Jupyter
_HAND_IN = "To hand in, save this notebook and download it as `.ipynb`. That one file is all that is needed."


def notebook_name(exercise: Exercise) -> str:
    return f"{exercise.stub.stem}.ipynb"


def write_notebook(course: Course, exercise: Exercise, folder: Path) -> Path:
    """Write the notebook into `folder`, with the public half only. An existing one is left as it is."""
    path = folder / notebook_name(exercise)
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, notebook_text(course, exercise).encode())
    return path


def notebook_text(course: Course, exercise: Exercise, *, self_study: bool = False) -> str:
    """With `self_study`, it uses the course bundled with the grader, and so its hidden suites."""
    id, setup = json.dumps(exercise.id), setup_cell(course, exercise, self_study)
    if exercise.has_master:
        return _with_setup(exercise.stub, setup)
    cells = [
        new_code_cell(setup, metadata=_FOLDED),
        new_markdown_cell(introduction(exercise)),
    ]
    if exercise.has_answer_sheet:
        cells += [
            new_markdown_cell("## The quiz\n\nRun the next cell and type your answers. Keep its output."),
            new_code_cell(f"grader.quiz({id})"),
        ]
    else:
        advice = f"Run each cell that you change, then this one. For a hint, run `grader.hint({id})`."
        cells += [new_code_cell(f"%%writefile {path}\n{exercise.as_given(path).strip()}") for path in exercise.files]
        cells += _task_cells(exercise)
        cells += [new_markdown_cell(f"## Check your work\n\n{advice}"), new_code_cell(f"grader.check({id})")]
    if not self_study:
        cells.append(new_markdown_cell(_HAND_IN))
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"  # not random, so that `start` can tell an unchanged notebook
    return nbformat.v4.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})) + "\n"


def _with_setup(copy: Path, setup: str) -> str:
    """The student's copy of a master, whose own first cell works only inside its course."""
    saved = parse_notebook(copy.read_text("utf-8-sig"), copy.name).saved
    first = {"cell_type": "code", "id": SETUP_CELL_ID, "metadata": _FOLDED, "execution_count": None, "outputs": ()}
    cells = [first | {"source": setup.splitlines(True)}, *(cell for cell in saved if cell.get("id") != SETUP_CELL_ID)]
    return notebook_json(cells)


def _task_cells(exercise: Exercise) -> list[nbformat.NotebookNode]:
    """Each piece of the stub under its task's prompt; tasks with no function of their own follow."""
    tasks = {task.id: task for task in exercise.tasks}
    cells = []
    for name, code in _stub_pieces(exercise.stub, tasks.keys()):
        if name in tasks:
            cells.append(new_markdown_cell(task_markdown(tasks.pop(name))))
        cells.append(new_code_cell(code))
    return cells + [new_markdown_cell(task_markdown(task)) for task in tasks.values()]


def _stub_pieces(stub: Path, asked: Collection[str]) -> list[tuple[str, str]]:
    """(name, code) for each function, class or `asked` variable, with its comments, and ("", code) for the rest."""
    source = read_python(stub)
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError) as error:
        raise UserError(f"{stub} is not valid Python: {error}") from None
    lines = source.split("\n")
    pieces, start = [], 0
    for number, node in enumerate(body):
        name = next(iter(defined_by(node)), "")
        is_an_answer = isinstance(node, ast.Assign | ast.AnnAssign) and name in asked and node.lineno > start
        if isinstance(node, DEFINITIONS) or is_an_answer:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]) - 1
            while first > start and lines[first - 1].startswith("#"):
                first -= 1
            end = node.end_lineno or first
            while end < len(lines) and lines[end].lstrip().startswith("#") and lines[end][0] != "#":
                end += 1
            pieces += [("", lines[start:first]), (name, lines[first:end])]
            start = end
        elif number == 0 and (docstring := ast.get_docstring(ast.Module([node], []))):
            # Alone in a cell, a string would be echoed as its output.
            lines[node.lineno - 1 : node.end_lineno] = _as_comment(docstring, node)
    pieces.append(("", lines[start:]))
    return [(name, code) for name, part in pieces if (code := "\n".join(part).strip("\n"))]


def _as_comment(docstring: str, node: ast.stmt) -> list[str]:
    """As many entries as the docstring has lines, so that later line numbers hold."""
    comment = "\n".join(f"# {line}".rstrip() for line in docstring.split("\n"))
    return [""] * ((node.end_lineno or node.lineno) - node.lineno) + [comment]
