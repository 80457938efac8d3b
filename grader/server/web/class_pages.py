"""The instructor's view of the whole class, and what they do to all of it at once."""

import base64
from datetime import datetime
from typing import Any, NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook import statistics
from grader.gradebook.actions import note_action
from grader.gradebook.book import moved_by_regrade
from grader.gradebook.records import Gradebook
from grader.gradebook.schedule import on_course_clock, place_deadline
from grader.gradebook.store import Store
from grader.reports.export import PLATFORMS, Exported, export
from grader.reports.pages.class_report import report_html
from grader.server.refusal import Refusal
from grader.server.timetable import Terms
from grader.server.web.visit import Visit, attachment, link, see, templates
from grader.submissions.roster import parse_roster

_FORMATS = {"csv": "A spreadsheet", "json": "JSON", **{platform: platform.title() for platform in PLATFORMS}}
EACH = "/each"  # for a column for each assignment, in place of one's id
_MOST_MISTAKES = 3
# By kind of alert, in place of advice that names a terminal command.
_ADVICE = {
    "fell_after_export": "Students may have seen the higher one. Export again, or set the score on their page.",
    "not_graded": "Held back from exports. If it is not just waiting its turn, fix the cause and press Regrade.",
    "unreadable": "Held back from exports. Ask for the work again, or set a score on the student's page.",
    "being_regraded": "They stand until their turn comes.",
    "unmarked": "Held back from exports until you mark them, under Marking.",
    "outdated_override": "On the student's page, set the score again to confirm it, or undo it.",
    "question_gone": "Held back from exports. Put the question back and restart, or set a score on their page.",
    "ambiguous_answers": "Held back from exports. Set the score on the student's page.",
    "unread_answers": "They score 0. Where you can tell what was meant, set the score on the student's page.",
    "after_answers": "Held back from exports. On the student's page, accept the work or set a score.",
    "borrowed_sheet": "Held back from exports. On the student's page, accept the sheet or set a score.",
    "zero_for_everyone": "It counts as 0 in the term's percentage, unless you move its due date.",
    "unrecognised": "They score 0, unless you set a score on their page.",
    "nothing_handed_in": "They score 0 until they hand in, unless you excuse them on their page.",
}


class ClassProgress(NamedTuple):
    """What the Class page needs from the whole gradebook."""

    size: int
    exercises: dict[str, Markup]
    handed_in: set[str]  # the exercises that anyone has
    alerts: dict[str, int]  # how many items each kind has


class Overview(NamedTuple):
    assignment: Assignment
    terms: Terms
    released: datetime | None
    extended: int  # students
    sections: list[tuple[str, datetime]]  # those with a due date of their own


def overview(visit: Visit) -> Response:
    room, ids = visit.room, visit.room.counted()
    course, timetable = room.course, room.timetable
    if ids:
        progress = room.reader.from_book(_class_progress, course, ids, visit.students)
    else:
        progress = _class_progress(room.book(among=visit.students))
    overviews = [
        Overview(
            one,
            timetable.terms(one.exercises[0], None),
            timetable.released(one),
            len({student for id in one.exercises for student in timetable.extensions(id) if visit.teaches(student)}),
            [(name, place_deadline(course.late, own.due)) for name, own in one.sections.items() if own.due],
        )
        for one in timetable.assignments
    ]
    begun = [one for one in overviews if course.assignments or one.released or one.assignment.id in progress.handed_in]
    return visit.page(
        "class.html",
        overviews=begun,
        untouched=[one.assignment for one in overviews if one not in begun],
        progress=progress,
        size=progress.size,
        queued=len(room.grading.queue),
        alerts=progress.alerts,
        edited=room.edited_settings(),
        **_regrade(visit),
    )


def report(visit: Visit) -> Response:
    room = visit.room
    ids = room.counted(_assignment(visit).exercises if visit.field("assignment") else None)
    html = room.reader.from_book(_report, room.course, ids, visit.students) if ids else ""
    return visit.page("class_report.html", report=html)


def release(visit: Visit) -> Response:
    assignment, released = _assignment(visit), visit.field("released") == "yes"
    visit.room.timetable.set_released(assignment, released)
    what = "Released" if released else "Took back"
    note_action(visit.room.store, visit.signature, f"{what} the full feedback of {assignment.title}")
    return see("class")


def regrade(visit: Visit) -> Response:
    if visit.room.grading.regrade():
        note_action(visit.room.store, visit.signature, "Started a regrade")
        return see("class")
    return visit.then(link("class"), notice="No suite has changed, and all work is graded.")


def export_page(visit: Visit, status: int = 200, sheet: tuple[str, bytes] | None = None, **values: object) -> Response:
    graded = visit.room.store.fingerprints()
    ready = [one for one in visit.room.timetable.assignments if graded.keys() >= set(one.exercises)]
    chosen = {name: visit.field(name) for name in ("to", "assignment", "column")}
    # A page cannot fill in a file field, so the form carries the file itself.
    values["kept"] = sheet and {"name": sheet[0], "content": base64.b64encode(sheet[1]).decode()}
    shared = {"formats": _FORMATS, "assignments": ready, "chosen": chosen, "file": None, "each": EACH}
    return visit.page("export.html", status, **shared | values)


def export_grades(visit: Visit) -> Response:
    room, to, upload = visit.room, visit.field("to"), _grade_sheet(visit)
    if to not in _FORMATS:
        raise Refusal(422, f"Choose one of: {', '.join(_FORMATS)}.")
    is_each = visit.field("assignment") == EACH
    assignment = _assignment(visit) if visit.field("assignment") and not is_each else None
    choices = {
        "assignment": assignment.id if assignment and assignment in room.course.assignments else None,
        "only": assignment.exercises if assignment else () if is_each else room.counted(),
        "column": visit.field("column").strip() or None,
    }
    try:
        exported = room.reader.from_store(_export, room.course, to, upload, choices)
    except UserError as error:
        problem = str(error).replace("--roster", "the grade sheet below").replace("--column", "the last field below")
        return export_page(visit, 422, upload, problem=problem)
    room.folder.note_change()
    name = f"{assignment.id if assignment else 'grades'}{'.json' if to == 'json' else f'-{to}.csv'}"
    name = name.replace("-csv.", ".")
    note_action(room.store, visit.signature, f"Exported {name}")
    if not exported.notes:
        return attachment(name, exported.content)
    # Who was held back must be seen, and a bare download would show nothing.
    address = f"data:application/octet-stream;base64,{base64.b64encode(exported.content).decode()}"
    return export_page(visit, 200, upload, file={"name": name, "address": address, "notes": exported.notes})


def _grade_sheet(visit: Visit) -> tuple[str, bytes] | None:
    """The one just chosen, else the one from before the page asked a question."""
    try:
        kept = base64.b64decode(visit.field("kept"))
    except ValueError:
        raise Refusal(400, "The grade sheet did not arrive whole. Choose it again.") from None
    return visit.upload("roster") or ((visit.field("kept_name"), kept) if kept else None)


def _assignment(visit: Visit) -> Assignment:
    for assignment in visit.room.timetable.assignments:
        if assignment.id == visit.field("assignment"):
            return assignment
    raise Refusal(404, "There is no such assignment.")


def _regrade(visit: Visit) -> dict[str, object]:
    """How far the last one has come, and then whose score it moved."""
    room, run = visit.room, visit.room.grading.last_regrade
    if run and run.moved is None and run.is_over:
        run.moved = room.reader.from_store(moved_by_regrade, room.course, run.after_grading)
    moved = [change for change in run.moved or [] if visit.teaches(change.student.id)] if run else []
    return {"regrade": run, "begun": run and on_course_clock(room.course, run.begun), "moved": moved}


# These run in the side process.


def _export(
    store: Store, course: Course, to: str, upload: tuple[str, bytes] | None, choices: dict[str, Any]
) -> Exported:
    return export(store, course, to, roster=parse_roster(upload[1], upload[0]) if upload else None, **choices)


def _report(book: Gradebook) -> str:
    for alert in book.alerts:
        alert.advice = _ADVICE.get(alert.kind, alert.advice)
    has_work = any(not student.handed_in_nothing for student in book.students)
    return report_html(book, lambda student: link("class", "student", id=student.id)) if has_work else ""


def _class_progress(book: Gradebook) -> ClassProgress:
    named, unnamed = statistics.wrong_answers(book)
    mistakes = sorted([*named, *unnamed], key=lambda answer: -len(answer.students))
    blocks, handed_in = {}, set()
    for exercise in book.exercises:
        work = {student.id for student, _ in statistics.handed_in(book, exercise)}
        if work:
            handed_in.add(exercise.id)
        html = (
            templates()
            .get_template("class_progress.html")
            .render(
                exercise=exercise,
                titled=bool(book.course.assignments),
                size=len(book.students),
                handed_in=len(work),
                not_started=[s for s in book.students if s.id not in work and not s.grades[exercise.id].excused],
                spread=statistics.spread(book, exercise),
                mistakes=[mistake for mistake in mistakes if mistake.exercise.id == exercise.id][:_MOST_MISTAKES],
            )
        )
        blocks[exercise.id] = Markup(html)
    return ClassProgress(len(book.students), blocks, handed_in, {alert.kind: len(alert.items) for alert in book.alerts})
