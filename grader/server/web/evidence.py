"""What staff see beside a decision: the question, the student's answer, and the checks."""

import re
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from grader.course.model import Exercise
from grader.errors import UserError
from grader.gradebook.records import Attempt
from grader.markdown import markdown_html
from grader.notebooks.read import master_of
from grader.quizzes.answer_sheet import read_sheet
from grader.quizzes.solution import model_answers
from grader.reports.pages.answer import answer_html, notebook_html
from grader.reports.pages.environment import render
from grader.reports.pages.listing import code_html, listing
from grader.result import TaskResult
from grader.source.excerpts import excerpt
from grader.source.notebook import NotebookCell, add_outputs
from grader.submissions.submission import Submission

_LONGEST_FILE = 100_000
_COMMENT = re.compile("<!--.*?-->", re.DOTALL)


class ShownWork(NamedTuple):
    question: str  # all of these are HTML, and any may be empty
    model_answer: str
    answer: str
    checks: str
    whole_file: str


def evidence_for(exercise: Exercise, attempt: Attempt, task: TaskResult) -> ShownWork:
    """Nothing that we add names the student, not even their file's name."""
    assert attempt.submission
    submission = replace(attempt.submission, name=exercise.file)
    try:
        question, model = _as_asked(exercise, submission, task.id)
    except UserError as error:  # the answer can be marked without them
        question, model = Markup("<p class=quiet>The question cannot be shown: {}</p>").format(error), ""
    is_manual = task.waiting and task.id in exercise.manual_tasks
    if task.waiting:
        answer = answer_html(exercise, submission, task)
    else:
        code = excerpt(submission.source, [task.id]) if exercise.runs_code else ""
        answer = listing(code[:_LONGEST_FILE]) if code else Markup()
    checks = "" if is_manual else render("checks.html", task=task, typed=exercise.has_answer_sheet)
    whole_file = ""
    if exercise.runs_code:  # an answer sheet records whose variant it is
        whole_file = notebook_html(submission.notebook) if submission.notebook else code_html(submission, _LONGEST_FILE)
    return ShownWork(question, model, answer, checks, whole_file)


def _as_asked(exercise: Exercise, submission: Submission, task: str) -> tuple[str, str]:
    """The question in this student's variant, and its model answer."""
    if exercise.has_answer_sheet:
        paper = read_sheet(exercise, submission.source).paper
        prompt = next((asked.prompt for asked in paper.questions if asked.id == task), "")
        return _html(prompt), _html(model_answers(exercise, paper).get(task, ""))
    if exercise.has_master:
        cells = [cell for cell in master_of(exercise, "hidden").cells if cell.question == task]
        asking = [cell.handed_out or "" for cell in cells if cell.role == "given" and cell.kind == "markdown"]
        solved = []
        for cell in (cell for cell in cells if cell.role == "answer"):
            solved.append(NotebookCell(cell.kind, cell.source))
            add_outputs(solved[-1], cell.original)
        asked = [NotebookCell("markdown", _COMMENT.sub("", text)) for text in asking]
        return notebook_html(asked) if asked else "", notebook_html(solved) if solved else ""
    return _html(next((one.prompt for one in exercise.tasks if one.id == task), "")), ""


def _html(markdown: str) -> Markup:
    return markdown_html(markdown, formulas=True)
