"""What an exercise asks of this learner: its tasks, or the questions of their variant."""

from rich.console import Console

from grader.course.model import Exercise, Task
from grader.errors import UserError
from grader.quizzes.variants import Paper, draw
from grader.reports.terminal.prompt import print_prompt
from grader.study.workspace import Workspace, shown


def paper_of(workspace: Workspace, exercise: Exercise) -> Paper:
    from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet  # code exercises need not wait for it

    path = workspace.work_file(exercise)
    if not path.exists():
        return draw(exercise)
    try:
        return read_sheet(exercise, workspace.read(exercise, path).source).paper
    except UnreadableSheet as error:
        raise UserError(f"{shown(path)}: {error}") from None


def tasks_of(workspace: Workspace, exercise: Exercise) -> list[Task]:
    if exercise.runs_code:
        return exercise.tasks
    return [Task(q.id, q.points, q.markdown(), q.hints) for q in paper_of(workspace, exercise).questions]


def print_exercise(workspace: Workspace, exercise: Exercise, console: Console) -> None:
    print_prompt(exercise, tasks_of(workspace, exercise), console)
