"""`grader override`: change a score, extend a deadline or excuse a student."""

import sys
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from grader.cli.options import EXISTING_FILE, EXISTING_FOLDER, assignment_option, graded_course_option
from grader.course.model import Course
from grader.gradebook.book import graded_course, read_gradebook
from grader.gradebook.marking.marks import change_rubric, keep_decisions, read_drafts
from grader.gradebook.marking.rubric_sheet import read_rubric_sheet
from grader.gradebook.marking.rubrics import Rubrics, read_rubrics
from grader.gradebook.override_sheet import read_override_sheet
from grader.gradebook.overrides import Decision, Decisions
from grader.gradebook.records import Gradebook, StudentRecord, show_time
from grader.gradebook.store import Store
from grader.reports.folder import update_folder, write_folder
from grader.reports.marking_sheets import rubric_sheet, to_do_sheet
from grader.server.timetable import Timetable
from grader.words import fraction, plural, printable

_UNDO = {"score": "score", "extend": "extension", "handed-in": "handed_in", "excuse": "excusal", "accept": "acceptance"}


@click.command()
@click.argument("out", metavar="DIR", type=EXISTING_FOLDER)
@click.argument("student", default="")
@click.option("--exercise", default="", metavar="ID", help="Only this exercise. Default: all that are graded.")
@click.option("--task", default="", metavar="ID", help="The task or question to score. Default: the whole exercise.")
@click.option("--score", default="", metavar="POINTS", help="The score to give.")
@click.option("--items", "rubric", default="", metavar="LETTERS", help='Mark a written answer by its rubric: "A C".')
@click.option("--extend", "extension", default="", metavar="WHEN", help='A new due date, or a period: "2 days".')
@click.option("--handed-in", default="", metavar="TIME", help="When the work really came in.")
@click.option("--excuse", is_flag=True, help="Leave the work out of the student's grade.")
@click.option("--accept", is_flag=True, help="Count work that is held as it may not be the student's own doing.")
@click.option("--undo", type=click.Choice(list(_UNDO)), help="Take back an earlier override.")
@click.option("--reason", default="", help="Why. A changed score needs one, and the student sees it.")
@click.option(
    "--from",
    "sheet",
    type=EXISTING_FILE,
    help="Read many overrides from a CSV or xlsx file.",
)
@click.option(
    "--sheet",
    "print_sheet",
    is_flag=True,
    help="Print the marks, times and decisions still needed, to fill in for --from.",
)
@click.option(
    "--marks", "print_marks", is_flag=True, help="Print every written answer with its mark, to edit for --from."
)
@click.option("--rubrics", "print_rubrics", is_flag=True, help="Print the rubrics, to edit for --rubrics-from.")
@click.option("--rubrics-from", "rubrics_file", type=EXISTING_FILE, help="Read rubrics from a CSV or xlsx file.")
@assignment_option("Only this assignment's exercises.")
@graded_course_option
def command(
    out: Path,
    sheet: Path | None,
    print_sheet: bool,
    print_marks: bool,
    print_rubrics: bool,
    rubrics_file: Path | None,
    assignment: str | None,
    undo: str | None,
    course_dir: Path | None,
    **typed: Any,
) -> None:
    """Change a score, extend a deadline or excuse a student. With no change given, show the history.

    \b
    grader override week3 s17 --task scale_odds --score 1.5 --reason "Right idea"
    grader override week3 s17 --extend "2 days"
    grader override week3 s17 --accept
    grader override week3 --from marks.xlsx
    """
    typed["undo"] = _UNDO.get(undo or "")
    decision = Decision(**{key: _stripped(value) for key, value in typed.items()})
    _refuse_misuse(decision, [bool(sheet), print_sheet, print_marks, print_rubrics, bool(rubrics_file)])
    with Store(out, check_all=not decision.student) as store:
        course = graded_course(store, course_dir)
        roster = store.settings().class_list()
        listed = roster.find(decision.student) if roster else None
        # Any other spelling of an id takes the whole class to place.
        student = next(iter(store.names(decision.student) or store.names(listed.id if listed else "")), None)
        before = read_gradebook(store, course, assignment=assignment, student=student)
        rubrics = read_rubrics(store)
        decisions = Decisions(before, roster, rubrics=rubrics)
        if print_sheet or print_marks:
            sys.stdout.buffer.write(to_do_sheet(before, read_drafts(store), with_marked=print_marks))
            return
        if print_rubrics:
            sys.stdout.buffer.write(rubric_sheet(before, rubrics))
            return
        if rubrics_file:
            _change_rubrics(store, course, read_rubric_sheet(rubrics_file, before, rubrics), decisions.by)
            write_folder(out, course)
            return
        if sheet:
            read_override_sheet(sheet, decisions)
        elif decision.is_blank:
            _print_history([decisions.student(decision.student)] if decision.student else before.students)
            return
        else:
            decisions.add(decision)
        if store.is_served() and any(override.kind == "extension" for override in decisions.new):
            Timetable(course, store).before_overrides(decisions.new)
        keep_decisions(store, decisions)
        changed = {override.student for override in decisions.new}
        _print_changes(decisions, read_gradebook(store, course, assignment=assignment, among=changed))
    if update_folder(out, course, changed):
        click.echo("report.html is being brought up to date in the background. The other files are.", err=True)


def _stripped(value: Any) -> Any:
    return printable(value.strip()) if isinstance(value, str) else value


def _change_rubrics(store: Store, course: Course, rubrics: Rubrics, by: str) -> None:
    with store.writing():
        for (exercise, task), rubric in rubrics.items():
            changed = change_rubric(store, course, (exercise, task), rubric, by)
            way = "added to zero" if rubric.adds else "taken off full marks"
            counts = f"{plural(len(rubric.items), 'item')}, {way}; {plural(len(changed), 'mark')} changed"
            click.echo(printable(f"{exercise}, {task}: {counts}"))
    if not rubrics:
        click.echo("The sheet has no items: no rubric was changed.")


def _refuse_misuse(decision: Decision, sheet_options: list[bool]) -> None:
    if any(sheet_options) and (decision != Decision(student="") or sum(sheet_options) > 1):
        raise click.UsageError(
            "--from, --sheet, --marks, --rubrics and --rubrics-from each go alone, with no STUDENT and no other change."
        )
    if not decision.is_blank and not decision.student:
        raise click.UsageError("Name the STUDENT, by id, after DIR.")
    if decision.is_blank and (decision.task or decision.reason or decision.exercise):
        raise click.UsageError("Say what to change: --score, --extend, --handed-in, --excuse, --accept or --undo.")
    if decision.undo and not replace(decision, undo=None).is_blank:
        raise click.UsageError("--undo cannot go with another change.")


def _print_history(students: list[StudentRecord]) -> None:
    history = sorted(((o, s.label) for s in students for o in s.overrides), key=lambda entry: entry[0].at)
    for override, label in history:
        why = f" ({override.reason})" if override.reason else ""
        click.echo(printable(f"{show_time(override.at)}  {override.by}  {label}, {override.describe()}{why}"))
    if not history:
        click.echo("No overrides yet.")


def _print_changes(decisions: Decisions, after: Gradebook) -> None:
    changes: dict[str, list[str]] = {}
    for override in decisions.new:
        changes.setdefault(override.student, []).append(f"  {override.describe()}")
    for student in after.students:
        if student.id in changes:
            heading = f"{student.label}: {_standing(student)}, was {_standing(decisions.student(student.id))}"
            click.echo(printable("\n".join([heading, *changes[student.id]])))
    for override in decisions.outdated:
        label = decisions.student(override.student).label
        click.echo(printable(f"{label} has changed their answer to {override.task} since, so it needs a new mark."))
    if decisions.drafts:
        click.echo(f"Kept {plural(len(decisions.drafts), 'comment')} with no score yet.")
    if not changes:
        click.echo("Nothing new: no grade was changed.")


def _standing(student: StudentRecord) -> str:
    if student.points is None:
        return "excused" if student.excused else "held back"
    return fraction(student.points, student.max_points)
