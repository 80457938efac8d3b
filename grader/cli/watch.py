"""`grader watch`."""

from contextlib import suppress
from pathlib import Path

import click

from grader.cli.options import course_option, id_argument
from grader.errors import UserError
from grader.reports.terminal.text import Prose, make_console
from grader.study.checker import Checker
from grader.study.overview import what_next
from grader.study.watch import Watch
from grader.study.workspace import open_workspace


@click.command("watch")
@id_argument
@course_option
def command(id: str | None, course_dir: Path | None) -> None:
    """Show an exercise, check it on every save, and lead on through the lessons and exercises.

    It begins at ID, else at the exercise whose folder you are in, else at the next unfinished one.
    """
    workspace = open_workspace(course_dir)
    exercise, console = workspace.choose(id), make_console()
    if workspace.loose and not workspace.work_file(exercise).exists():
        raise UserError("You are not in a workspace. Make one with `grader start DIR`, then go into it.")
    if id is None and not workspace.exercise_here() and workspace.progress().finished(exercise.id):
        console.print(Prose(f"{what_next(workspace)} `grader watch ID` goes back to an exercise."))
        return
    with Checker(workspace) as checker, suppress(KeyboardInterrupt):
        Watch(workspace, exercise, checker, console).run(with_lesson=id is None and not workspace.exercise_here())
