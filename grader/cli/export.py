"""`grader export`: print the grades for a course platform."""

import sys
from pathlib import Path
from typing import Any

import click

from grader.cli.options import EXISTING_FOLDER, assignment_option, graded_course_option, only_option, roster_option
from grader.gradebook.book import graded_course
from grader.gradebook.store import Store
from grader.reports.export import FEEDBACK_FORMATS, FORMATS, export
from grader.submissions.roster import read_roster
from grader.words import printable


@click.command()
@click.argument("out", metavar="DIR", type=EXISTING_FOLDER)
@click.option(
    "--to",
    required=True,
    type=click.Choice(FORMATS, case_sensitive=False),
    metavar="FORMAT",
    help=f"One of: {', '.join(FORMATS)}.",
)
@roster_option("The platform's grade sheet to fill in. Default: the roster given to `grade`.")
@click.option("--column", metavar="HEADING", help="The column to fill in, if several could be meant.")
@assignment_option("Only this assignment. Default: each in its own column.")
@only_option("Count")
@graded_course_option
def command(out: Path, to: str, roster: Path | None, course_dir: Path | None, **options: Any) -> None:
    """Print the grades, with overrides and the late policy applied, ready to upload.

    \b
    grader export week3 --to canvas > upload.csv
    grader export week3 --to moodle-feedback > feedback.zip
    """
    if to in FEEDBACK_FORMATS and sys.stdout.isatty():
        raise click.UsageError("This prints a zip. Send it to a file: add `> feedback.zip`.")
    with Store(out) as store:
        course = graded_course(store, course_dir)
        exported = export(store, course, to, roster=read_roster(roster) if roster else None, **options)
    sys.stdout.buffer.write(exported.content)
    sys.stdout.buffer.flush()
    for note in exported.notes:
        click.echo(printable(note), err=True)
