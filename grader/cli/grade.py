"""`grader grade`: grade a class."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from grader.cli.options import assignment_option, course_option, only_option, out_option, roster_option, trust_option
from grader.course.load import find_course
from grader.course.model import Course
from grader.gradebook.records import Gradebook, Hold
from grader.gradebook.run import Watcher, grade_class
from grader.judge.processes import head_start
from grader.words import plural


class _ProgressBar(Watcher, ExitStack):
    def waiting_for_other_run(self) -> None:
        click.echo("Another run is grading into this folder. Waiting for it to finish.", err=True)

    def warming_up(self) -> None:
        from grader.reports import folder  # noqa: F401
        from grader.reports.pages import site
        from grader.reports.terminal import class_summary  # noqa: F401

        site.prepare()

    def grading(self, attempts: int) -> None:
        label = f"Grading {plural(attempts, 'submission')}"
        bar = click.progressbar(length=attempts, label=label, file=sys.stderr, hidden=not attempts)
        self.bar = self.enter_context(bar)

    def advance(self, attempts: int) -> None:
        self.bar.update(attempts)


def grade_and_report(
    course: Course, submissions: Path, out: Path, roster: Path | None = None, **options: Any
) -> Gradebook:
    """The whole command but its exit code. `options` are those of `grade_class`."""
    with _ProgressBar() as bar:
        run = grade_class(course, submissions, out, roster, watcher=bar, **options)

    from grader.reports.folder import write_folder
    from grader.reports.terminal.class_summary import print_class_summary

    book = write_folder(out, course)
    print_class_summary(book, run, out)
    return book


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@out_option("The folder for grades and reports. Use it again to regrade.")
@roster_option()
@assignment_option("An assignment in course.yaml. Default: what was handed in.")
@only_option("Grade")
@click.option(
    "--withdraw",
    multiple=True,
    metavar="ID",
    help="Stop counting stored work on this exercise from students whose files here lack it. May be repeated.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many to grade at once. Default: one per core.",
)
@click.option("--cluster", metavar="ADDRESS", help="Grade on the Dask cluster with this scheduler.")
@trust_option
@course_option
def command(course_dir: Path | None, **options: Any) -> None:
    """Grade a class.

    SUBMISSIONS is a folder with one sub-folder per student, or a download from Canvas, Moodle,
    Blackboard or Brightspace. Exits with 1 if work was left ungraded: it could not be read or found,
    or the grader or the course has a fault.
    """
    with head_start(1 if options["cluster"] else options["jobs"]) as early:
        book = grade_and_report(find_course(course_dir), processes=early, **options)
    reasons = {grade.held for student in book.students for grade in student.grades.values()}
    sys.exit(1 if reasons & {Hold.NOT_GRADED, Hold.UNREADABLE} else 0)
