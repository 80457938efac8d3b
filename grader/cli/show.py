"""`grader show`."""

from pathlib import Path

import click

from grader.cli.options import course_option, id_argument
from grader.reports.terminal.prompt import Markdown
from grader.reports.terminal.text import Prose, make_console
from grader.study.lessons import lesson_due, lesson_named
from grader.study.overview import how_to_read, how_to_work_on, what_next, where_to_run
from grader.study.prompt import print_exercise
from grader.study.workspace import open_workspace


@click.command("show")
@id_argument
@course_option
def command(id: str | None, course_dir: Path | None) -> None:
    """Show the prompt and tasks of exercise ID, or the lesson ID."""
    workspace, console = open_workspace(course_dir), make_console()
    if lesson := id and lesson_named(workspace.course, id):
        console.print(Markdown(lesson.markdown()))
        with workspace.changing_progress(must_keep=False) as progress:
            progress.lessons_read.add(lesson.id)
        console.print("", Prose(f"{where_to_run(workspace, lesson)}\n{what_next(workspace)}".strip()))
        return
    exercise = workspace.choose(id)
    print_exercise(workspace, exercise, console)
    console.print(Prose(how_to_work_on(workspace, exercise)))
    if due := lesson_due(workspace.course, workspace.progress(), exercise):
        console.print(Prose(f"This unit opens with a lesson. {how_to_read(due)}"))
