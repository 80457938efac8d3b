"""`grader list`."""

import json
from pathlib import Path

import click

from grader.cli.options import course_option, json_option
from grader.reports.terminal.text import make_console
from grader.study.lessons import lesson_for
from grader.study.overview import print_list, units
from grader.study.workspace import open_workspace


@click.command("list")
@json_option
@course_option
def command(as_json: bool, course_dir: Path | None) -> None:
    """List the lessons and exercises by unit, with your progress."""
    workspace = open_workspace(course_dir)
    if not as_json:
        print_list(workspace, make_console())
        return
    progress = workspace.progress()
    unit_of = {e.id: title for title, exercises in units(workspace.course) for e in exercises}
    rows = [
        {
            "id": exercise.id,
            "kind": exercise.kind,
            "title": exercise.title,
            "file": exercise.file,
            "unit": unit_of[exercise.id] or None,
            "lesson": lesson.id if (lesson := lesson_for(workspace.course, exercise)) else None,
            "minutes": exercise.minutes,
            "optional": exercise.optional,
            "status": progress.status(exercise.id),
        }
        for exercise in workspace.course.exercises
    ]
    click.echo(json.dumps(rows, indent=2))
