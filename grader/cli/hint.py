"""`grader hint`."""

from pathlib import Path

import click

from grader.cli.options import course_option, id_argument
from grader.reports.terminal.prompt import Markdown
from grader.reports.terminal.text import make_console
from grader.study.hints import check_if_changed, next_hint
from grader.study.workspace import open_workspace


@click.command("hint")
@id_argument
@course_option
def command(id: str | None, course_dir: Path | None) -> None:
    """Get the next hint for the first task of exercise ID that does not pass."""
    workspace = open_workspace(course_dir)
    exercise = workspace.choose(id)
    if exercise.runs_code:
        check_if_changed(workspace, exercise)
    make_console().print(Markdown(next_hint(workspace, exercise)))
