"""A student's pages. No address names a student, so each can only ever reach their own work."""

from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from starlette.responses import Response

from grader.course.model import Exercise
from grader.course.times import now
from grader.gradebook.records import Grade, Lateness
from grader.gradebook.schedule import closing_time
from grader.quizzes.form import QuizForm
from grader.reports.pages.answer import answers_html
from grader.reports.pages.result import result_html
from grader.reports.pages.student import term_html
from grader.reports.terminal.prompt import facts, worth
from grader.server import downloads
from grader.server.disclosure import AttemptView, GradeView, show_attempt, show_term, standing, to_debrief
from grader.server.receiving import NO_SLIP_DAYS, attempts_left, cost_of_handing_in, receive, why_refused
from grader.server.refusal import Refusal
from grader.server.timetable import Terms
from grader.server.web.gate import Later
from grader.server.web.visit import Visit, attachment, link

_PATIENCE = 4  # seconds; after that, the attempt's page waits instead


class ExerciseRow(NamedTuple):
    """One exercise, for one student."""

    exercise: Exercise
    terms: Terms
    standing: GradeView
    left: int | None
    used: int
    late_now: Lateness | None  # what handing in at this moment would cost
    is_pending: bool


def assignments(visit: Visit) -> Response:
    room = visit.room
    grades = room.book(student=visit.student).students[0].grades
    rows = {id: _row(visit, exercise, grades.get(id)) for id, exercise in room.exercises.items()}
    groups = [(one.title, one.exercises) for one in room.course.assignments]
    if not groups:
        groups = [(unit.title, unit.exercises) for unit in room.course.units]
        loose = [id for id in rows if all(id not in ids for _, ids in groups)]
        groups.append(("More exercises" if groups else "Exercises", loose))
    listed = [(title, [rows[id] for id in ids]) for title, ids in groups if ids]
    return visit.page("assignments.html", groups=listed, is_pending=any(row.is_pending for row in rows.values()))


def standing_page(visit: Visit) -> Response:
    room = visit.room
    book = room.book(student=visit.student)
    terms = {id: room.timetable.terms_to_show(id, visit.student) for id in book.assignments}
    return visit.page("standing.html", arithmetic=term_html(book.course, book.students[0], show_term(book, terms)))


def exercise_page(visit: Visit) -> Response:
    return _exercise_page(visit, _opened(visit))


def hand_in(visit: Visit) -> Response | Later:
    exercise = _opened(visit)
    form = QuizForm(exercise, visit.student) if visit.field("as") == "quiz" and exercise.questions else None
    try:
        name, content = _work(visit, exercise, form)
        receipt = receive(visit.room, visit.student, exercise, name, content, visit.arrived)
    except Refusal as refusal:
        # The page comes back with all that was typed.
        problem = f"Not handed in. {refusal}"
        return _exercise_page(visit, exercise, refusal.status, form, problem=problem)
    return Later(receipt.graded, _PATIENCE, lambda: _see_attempt(visit, exercise, receipt.attempt))


def attempt_page(visit: Visit) -> Response:
    exercise = _opened(visit)
    grade = visit.room.grade(visit.student, exercise)
    row = _row(visit, exercise, grade)
    numbers = {str(number): one for number, one in enumerate(grade.attempts if grade else [], 1)}
    attempt = numbers.get(visit.request.path_params["number"])
    if not (grade and attempt):
        raise Refusal(404, "You have no such attempt.")
    shown = show_attempt(exercise, grade, attempt, row.terms)
    answers, work = answers_html(exercise, attempt), shown.submission if row.terms.full_feedback else None
    feedback = shown.result and result_html(shown.result, visit.room.course, answers=answers, work=work)
    return visit.page(
        "attempt.html",
        row=row,
        shown=shown,
        feedback=feedback,
        debrief=visit.room.grading.debrief(exercise, work) if (work := to_debrief(exercise, shown, row.terms)) else "",
        why_another=grade.why_this_attempt,
        name_of=partial(_name_of, visit),
    )


def download(visit: Visit) -> Response:
    name = visit.request.path_params["name"]
    return attachment(name, downloads.download(visit.room.course, _opened(visit), name, visit.student))


def _opened(visit: Visit) -> Exercise:
    exercise = visit.room.exercise(visit.request.path_params["id"])
    terms = visit.room.timetable.terms(exercise.id, visit.student)
    if not terms.has_opened:
        raise Refusal(403, why_refused(terms, None))
    return exercise


def _row(visit: Visit, exercise: Exercise, grade: Grade | None) -> ExerciseRow:
    terms = visit.room.timetable.terms_to_show(exercise.id, visit.student)
    used = len(grade.attempts) if grade else 0
    view, left = standing(exercise, grade, terms), attempts_left(terms, grade)
    late_now = cost_of_handing_in(visit.room, grade, now()) if terms.accepting and left != 0 else None
    is_pending = bool(grade and any(attempt.is_pending for attempt in grade.attempts))
    return ExerciseRow(exercise, terms, view, left, used, late_now, is_pending)


def _name_of(visit: Visit, student: str) -> str:
    listed = visit.room.roster.find(student)
    return listed.name or student if listed else student


def _work(visit: Visit, exercise: Exercise, form: QuizForm | None) -> tuple[str, bytes]:
    if form is None:
        return visit.upload("file") or (exercise.file, visit.field("code").encode(errors="replace"))
    form.fill_from_post(visit.form.multi_items())
    if visit.field("paper") not in ("", form.digest):
        raise Refusal(409, "The quiz has changed since you opened it. Check your answers; no attempt was used.")
    if form.problems:
        raise Refusal(422, "Some answers cannot be read. Correct them; no attempt was used.")
    if form.is_blank:
        raise Refusal(422, "No question is answered.")
    return exercise.file, form.sheet().encode(errors="replace")


def _see_attempt(visit: Visit, exercise: Exercise, id: int) -> Response:
    grade = visit.room.grade(visit.student, exercise)
    assert grade
    number = [attempt.id for attempt in grade.attempts].index(id) + 1
    return visit.then(link("attempts", exercise.id, number), notice="Your work is handed in.")


def _exercise_page(
    visit: Visit, exercise: Exercise, status: int = 200, form: QuizForm | None = None, **values: Any
) -> Response:
    grade = visit.room.grade(visit.student, exercise)
    row = _row(visit, exercise, grade)
    attempts: list[AttemptView] = []
    if grade:
        attempts = [show_attempt(exercise, grade, one, row.terms) for one in reversed(grade.attempts)]
    if exercise.has_answer_sheet and form is None:
        form = QuizForm(exercise, visit.student)
        if attempts and attempts[0].submission:
            form.fill_from_sheet(attempts[0].submission.source)
    is_too_late = row.late_now is not None and row.late_now.percent == 100
    is_nearly_due = bool(row.terms.accepting and row.terms.due and row.terms.due - now() < timedelta(days=1))
    closes = row.terms.closes  # for those who have all their slip days
    if closes and grade and grade.due:
        closes = min(closes, closing_time(visit.room.course.late, grade.due, grade.slip_days_at_hand) or closes)
    return visit.page(
        "exercise.html",
        status,
        row=row,
        facts=facts(exercise).capitalize(),
        worth=worth,
        attempts=attempts,
        closed=NO_SLIP_DAYS if is_too_late else why_refused(row.terms, row.left),
        refresh=2 if row.is_pending else 60 if is_nearly_due else 0,  # seconds
        closes=closes,
        slip_days=grade.slip_days_at_hand - grade.slip_days if grade else 0,
        team=visit.room.timetable.team(exercise.id, visit.student),
        name_of=partial(_name_of, visit),
        downloads=downloads.offered(exercise),
        quiz=form,
        code=visit.field("code") if visit.request.method == "POST" else "",
        address=visit.room.address,
        **values,
    )
