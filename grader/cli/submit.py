"""`grader submit`."""

from pathlib import Path

import click
import msgspec

from grader.cli.options import course_option, file_option, id_argument, json_option
from grader.course.model import Exercise
from grader.errors import UserError
from grader.reports.terminal.text import make_console
from grader.study.class_server import choose_server
from grader.study.submit import submit_as_zip, submit_to_server
from grader.study.workspace import Workspace, open_workspace


@click.command("submit")
@id_argument
@file_option
@click.option("--server", "url", metavar="URL", help="Your class server. It is remembered.")
@click.option("--token", metavar="T", help="Your personal token for it. It is remembered.")
@click.option("--zip", "as_zip", is_flag=True, help="Write a zip although a server is remembered.")
@json_option
@course_option
def command(
    id: str | None,
    file: Path | None,
    url: str | None,
    token: str | None,
    as_zip: bool,
    as_json: bool,
    course_dir: Path | None,
) -> None:
    """Hand in exercise or assignment ID.

    With no server, this checks your work and writes one zip to upload; with no ID, of all that you
    have begun. With a server, it sends the work; with no ID, the exercise that you are working on.
    """
    workspace = open_workspace(course_dir)
    if as_zip and (url or token):
        raise click.UsageError("Give --zip or --server, not both.")
    server = None if as_zip else choose_server(workspace, url, token)
    exercises, named = _what_to_hand_in(workspace, id, file, bool(server))
    work = [(exercise, file or workspace.work_file(exercise)) for exercise in exercises]
    for exercise, path in work:
        if not file and (notice := workspace.twin_notice(exercise, path)):
            raise UserError(f"Nothing was handed in. {notice}")
    console = make_console(stderr=as_json)
    if server:
        results = submit_to_server(workspace, server, work, named, console)
    else:
        name = exercises[0].id if named else id or "submission"
        results = submit_as_zip(workspace, f"{name}.zip", work, named, console)
    if as_json:
        click.echo(msgspec.json.encode(results[0] if named or (server and not id) else results))


def _what_to_hand_in(
    workspace: Workspace, id: str | None, file: Path | None, to_server: bool
) -> tuple[list[Exercise], bool]:
    """The exercises, and whether the learner named just that one, which then goes in even if it is blank."""
    course = workspace.course
    if not file and id not in [exercise.id for exercise in course.exercises]:
        for assignment in course.assignments:
            if assignment.id == id:
                return [course.exercise(member) for member in assignment.exercises], False
    if id or file:
        return [workspace.choose_for(id, file)], True
    return [workspace.exercise_in_hand()] if to_server else course.exercises, False
