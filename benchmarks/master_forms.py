"""An assignment as each tool's master, and a made-up student's work on the copy that the tool hands out."""

import copy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from benchmarks.masters import Assignment, Question
from benchmarks.rivals import nbgrader_cell, notebook


def for_otter(assignment: Assignment) -> NotebookNode:
    def test(source: str) -> NotebookNode:
        return new_code_cell(source, outputs=[new_output("execute_result", {"text/plain": "True"})])

    cells = [new_raw_cell("# ASSIGNMENT CONFIG\ngenerate: true\nexport_cell: false")]
    for part in assignment.parts:
        if isinstance(part, str):
            cells.append(new_code_cell(part))
            continue
        cells += [
            new_raw_cell(f"# BEGIN QUESTION\nname: {part.id}\npoints: 2"),
            new_markdown_cell(part.prompt),
            new_raw_cell("# BEGIN SOLUTION"),
            new_code_cell(f"{_heading(part)}# BEGIN SOLUTION\n{part.solution}\n# END SOLUTION"),
            new_raw_cell("# END SOLUTION"),
            new_raw_cell("# BEGIN TESTS"),
            test(part.public),
            test(f"# HIDDEN\n{part.hidden}"),
            new_raw_cell("# END TESTS"),
            new_raw_cell("# END QUESTION"),
        ]
    return notebook(cells)


def for_nbgrader(assignment: Assignment) -> NotebookNode:
    cells = []
    for part in assignment.parts:
        if isinstance(part, str):
            cells.append(new_code_cell(part))
            continue
        answer = f"{_heading(part)}### BEGIN SOLUTION\n{part.solution}\n### END SOLUTION"
        hidden = f"### BEGIN HIDDEN TESTS\nassert {part.hidden}\n### END HIDDEN TESTS"
        cells += [
            new_markdown_cell(part.prompt),
            nbgrader_cell(part.id, answer, solution=True),
            nbgrader_cell(f"{part.id}_public", f"assert {part.public}", grade=True, locked=True, points=1),
            nbgrader_cell(f"{part.id}_hidden", hidden, grade=True, locked=True, points=1),
        ]
    return notebook(cells)


def filled_in(handed_out: NotebookNode, assignment: Assignment, number: int) -> NotebookNode:
    """No two students' answer cells have the same code, and every fourth student makes one mistake."""
    work, questions = copy.deepcopy(handed_out), assignment.questions
    wrong = questions[number // 4 % len(questions)] if number % 4 == 3 else None
    for question in questions:
        [cell] = [cell for cell in work.cells if cell.source.startswith(_heading(question))]
        answer = question.solution.replace(*question.mistake) if question is wrong else question.solution
        cell.source = f"{_heading(question)}own_{question.id} = {number}\n{answer}"
    return work


def _heading(question: Question) -> str:
    return f"# Your answer to {question.id}\n"
