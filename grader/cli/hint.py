"""`grader hint`."""

import json
from pathlib import Path

import click

from grader.cli.options import course_option, file_option, id_argument, json_option
from grader.study.hints import Hint, hint_for_file, hint_without_running
from grader.study.workspace import open_workspace


@click.command("hint")
@id_argument
@file_option
@json_option
@course_option
def command(id: str | None, file: Path | None, as_json: bool, course_dir: Path | None) -> None:
    """Get a hint for exercise ID.

    If a small change to your code makes a task pass, you are shown the line, and the next time the change.
    Otherwise you get the author's next hint. Your file is never changed.
    """
    workspace = open_workspace(course_dir)
    exercise = workspace.choose_for(id, file)
    path = file or workspace.work_file(exercise)
    hint = None if file else hint_without_running(workspace, exercise)
    if hint is None:
        from grader.study.checker import Checker

        with Checker(workspace) as checker:
            hint = hint_for_file(checker, exercise, path)
    if as_json:
        click.echo(json.dumps(_as_data(hint, path)))
    else:
        from grader.reports.terminal.prompt import Markdown
        from grader.reports.terminal.text import make_console

        make_console().print(Markdown(hint.text))


def _as_data(hint: Hint, path: Path) -> dict[str, object]:
    data: dict[str, object] = {"task": hint.task, "text": hint.text, "line": None, "fixed": None}
    if hint.repair and hint.submission:
        from grader.study.fixed_file import fixed_file

        cell, line = hint.submission.cell_and_line(hint.repair.edit.line)
        fixed = fixed_file(path, hint.submission, hint.repair.change)
        data |= {"line": line, "fixed": fixed, "cell": cell or None, "kind": hint.repair.edit.kind}
    return data
