"""`grader show`."""

from pathlib import Path

import click

from grader.cli.options import course_option, id_argument
from grader.reports.terminal.text import Prose, make_console
from grader.study.overview import how_to_work_on
from grader.study.prompt import print_exercise
from grader.study.workspace import open_workspace


@click.command("show")
@id_argument
@course_option
def command(id: str | None, course_dir: Path | None) -> None:
    """Show the prompt and tasks of exercise ID."""
    workspace = open_workspace(course_dir)
    exercise = workspace.choose(id)
    console = make_console()
    print_exercise(workspace, exercise, console)
    console.print(Prose(how_to_work_on(workspace, exercise)))
