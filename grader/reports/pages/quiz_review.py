"""What a quiz's marks leave out: each question as the student had it, and the answer to one that they skipped."""

from contextlib import suppress

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet
from grader.quizzes.key import read_key
from grader.quizzes.questions import Pool
from grader.quizzes.solution import solve, statement
from grader.quizzes.variants import Asked
from grader.result import Result, TaskResult
from grader.submissions.submission import Submission


def reviewed(exercise: Exercise, result: Result, sheet: Submission | None) -> tuple[Result, dict[str, str]]:
    """The result, and each question's Markdown by id. Give `sheet` only where the student may see the key."""
    wording = {q.id: q.prompt for q in exercise.questions if not isinstance(q, Pool) and not q.values}
    if sheet is None or all(task.id in wording and task.status == "passed" for task in result.tasks):
        return result, wording
    with suppress(UnreadableSheet, UserError):  # the marks stand without these
        paper = {asked.id: asked for asked in read_sheet(exercise, sheet.source).paper.questions}
        tasks = {task.id: task for task in result.tasks if task.id in paper and not task.cause}
        # Feedback on a wrong answer names options by their letters.
        wording |= {
            id: paper[id].wording if task.status == "failed" else paper[id].prompt for id, task in tasks.items()
        }
        skipped = {id for id, task in tasks.items() if task.status == "not_started"}
        answered = [_answered(exercise, paper[task.id], task) if task.id in skipped else task for task in result.tasks]
        result = replace(result, tasks=answered)
    return result, wording


def _answered(exercise: Exercise, asked: Asked, task: TaskResult) -> TaskResult:
    solution = solve(read_key(exercise), asked)
    return replace(task, feedback=f"You gave no answer. {statement(asked, solution)}\n{solution.why}".strip())
