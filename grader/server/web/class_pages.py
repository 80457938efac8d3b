"""The instructor's view of the whole class, and what they do to all of it at once."""

import base64
from datetime import datetime
from typing import NamedTuple

from starlette.responses import Response

from grader.course.assignments import Assignment
from grader.course.model import Exercise
from grader.errors import UserError
from grader.gradebook import statistics
from grader.gradebook.records import Gradebook
from grader.reports.export import PLATFORMS, export
from grader.reports.pages.class_report import report_html
from grader.server.classroom import Classroom
from grader.server.refusal import Refusal
from grader.server.timetable import Terms
from grader.server.web.visit import Visit, attachment, link, see
from grader.submissions.roster import Student, parse_roster
from grader.words import plural

_FORMATS = {"csv": "A spreadsheet", "json": "JSON", **{platform: platform.title() for platform in PLATFORMS}}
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
    "unrecognised": "They score 0, unless you set a score on their page.",
    "nothing_handed_in": "They score 0 until they hand in, unless you excuse them on their page.",
}


class ExerciseProgress(NamedTuple):
    """The class on one exercise."""

    exercise: Exercise
    handed_in: int
    not_started: list[Student]
    mean: float | None  # share of the points, among those with a score
    mistakes: list[statistics.WrongAnswer]


class Overview(NamedTuple):
    assignment: Assignment
    terms: Terms
    released: datetime | None
    extended: int  # students
    progress: list[ExerciseProgress]


def overview(visit: Visit) -> Response:
    return _overview(visit)


def report(visit: Visit) -> Response:
    room = visit.room
    if visit.field("assignment"):
        ids = _assignment(visit).exercises
    else:
        ids = [id for id in room.exercises if room.timetable.terms(id, None).has_opened]
    book = room.book(ids)
    for alert in book.alerts:
        alert.advice = _ADVICE.get(alert.kind, alert.advice)
    has_work = any(not student.handed_in_nothing for student in book.students)
    html = report_html(book, lambda student: link("class", "student", id=student.id)) if has_work else ""
    return visit.page("class_report.html", report=html)


def release(visit: Visit) -> Response:
    visit.room.timetable.set_released(_assignment(visit), visit.field("released") == "yes")
    return see("class")


def regrade(visit: Visit) -> Response:
    count = visit.room.grading.regrade()
    notice = f"{plural(count, 'attempt')} will be graded again. Your overrides are kept."
    return _overview(visit, notice if count else "No suite has changed, and all work is graded.")


def export_page(visit: Visit, status: int = 200, **values: object) -> Response:
    graded = visit.room.store.fingerprints()
    ready = [one for one in visit.room.timetable.assignments if graded.keys() >= set(one.exercises)]
    chosen = {name: visit.field(name) for name in ("to", "assignment", "column")}
    shared = {"formats": _FORMATS, "assignments": ready, "chosen": chosen, "file": None}
    return visit.page("export.html", status, **shared | values)


def export_grades(visit: Visit) -> Response:
    room, to, upload = visit.room, visit.field("to"), visit.upload("roster")
    if to not in _FORMATS:
        raise Refusal(422, f"Choose one of: {', '.join(_FORMATS)}.")
    assignment = _assignment(visit) if visit.field("assignment") else None
    try:
        exported = export(
            room.store,
            room.course,
            to,
            assignment=assignment.id if assignment and room.course.assignments else None,
            only=assignment.exercises if assignment else room.counted(),
            roster=parse_roster(upload[1], upload[0]) if upload else None,
            column=visit.field("column").strip() or None,
        )
    except UserError as error:
        problem = str(error).replace("--roster", "the grade sheet below").replace("--column", "the last field below")
        return export_page(visit, 422, problem=problem)
    room.folder.note_change()
    name = f"{assignment.id if assignment else 'grades'}{'.json' if to == 'json' else f'-{to}.csv'}"
    name = name.replace("-csv.", ".")
    if not exported.notes:
        return attachment(name, exported.content)
    # Who was held back must be seen, and a bare download would show nothing.
    address = f"data:application/octet-stream;base64,{base64.b64encode(exported.content).decode()}"
    return export_page(visit, file={"name": name, "address": address, "notes": exported.notes})


def _assignment(visit: Visit) -> Assignment:
    for assignment in visit.room.timetable.assignments:
        if assignment.id == visit.field("assignment"):
            return assignment
    raise Refusal(404, "There is no such assignment.")


def _overview(visit: Visit, notice: str = "") -> Response:
    room = visit.room
    book, timetable = room.book(), room.timetable
    mistakes = statistics.wrong_answers(book)[0]
    overviews = [
        Overview(
            one,
            timetable.terms(one.exercises[0], None),
            timetable.released(one),
            len({student for id in one.exercises for student in timetable.extensions(id)}),
            [_progress(room, book, room.exercises[id], mistakes) for id in one.exercises],
        )
        for one in timetable.assignments
    ]
    begun = [one for one in overviews if room.course.assignments or one.released or one.progress[0].handed_in]
    return visit.page(
        "class.html",
        overviews=begun,
        untouched=[one.assignment for one in overviews if one not in begun],
        size=len(book.students),
        queued=len(room.grading.queue),
        alerts={alert.kind: len(alert.items) for alert in book.alerts},
        edited=room.edited_settings(),
        notice=notice,
    )


def _progress(
    room: Classroom, book: Gradebook, exercise: Exercise, mistakes: list[statistics.WrongAnswer]
) -> ExerciseProgress:
    if exercise.id not in book.assignments:
        return ExerciseProgress(exercise, 0, room.roster.students, None, [])
    work = statistics.handed_in(book, exercise)
    accounted = {s.id for s, _ in work} | {s.id for s in book.students if s.grades[exercise.id].excused}
    shares = [g.points / g.result.max_score for _, g in work if g.points is not None and g.result.max_score]
    return ExerciseProgress(
        exercise,
        len(work),
        [student for student in room.roster.students if student.id not in accounted],
        sum(shares) / len(shares) if shares else None,
        [mistake for mistake in mistakes if mistake.exercise.id == exercise.id][:_MOST_MISTAKES],
    )
