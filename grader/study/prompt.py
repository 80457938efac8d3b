"""What an exercise asks of this learner: its tasks, or the questions of their variant."""

import textwrap
from collections.abc import Mapping, Sequence

from msgspec.structs import replace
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
    if exercise.has_master:
        from grader.notebooks.prompts import prompts_of
        from grader.notebooks.read import master_of

        prompts = prompts_of(master_of(exercise, "public"))
        return [replace(task, prompt=task.prompt or prompts.get(task.id, "")) for task in exercise.tasks]
    if exercise.runs_code:
        return exercise.tasks
    return [Task(q.id, q.points, q.markdown(), q.hints) for q in paper_of(workspace, exercise).questions]


def print_exercise(workspace: Workspace, exercise: Exercise, console: Console) -> None:
    print_prompt(exercise, tasks_of(workspace, exercise), console)


def answers_beside_solutions(workspace: Workspace, exercise: Exercise) -> tuple[str, str]:
    """The learner's answer cells and the master's, question by question, with none of its tests."""
    from grader.notebooks.prompts import solutions_of
    from grader.notebooks.read import master_of
    from grader.submissions.questions import places_in

    def as_code(answers: Mapping[str, Sequence[tuple[str, str]]]) -> str:
        parts = []
        for id, cells in answers.items():
            parts.append(f"\n# {id}")
            parts += [text if kind == "code" else textwrap.indent(textwrap.fill(text), "# ") for kind, text in cells]
        return "\n".join(parts)

    solutions, path = as_code(solutions_of(master_of(exercise, "hidden"))), workspace.work_file(exercise)
    if not path.exists():
        return "# You have no file yet.", solutions
    own = workspace.read(exercise, path)
    cells = {id: [own.notebook[n - 1] for n in place.cells] for id, place in places_in(own, exercise).items()}
    yours = as_code({id: [(cell.kind, cell.source) for cell in answer] for id, answer in cells.items()})
    return yours if own.notebook else own.source, solutions
