"""Take a submission in: check it, put it on disk, and only then acknowledge it."""

import logging
import re
from concurrent.futures import Future
from datetime import datetime
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.gradebook.integrity import is_borrowed
from grader.gradebook.records import Grade, Lateness, show_time
from grader.gradebook.schedule import MINUTE, lateness
from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet
from grader.quizzes.typed_text import quoted
from grader.server.classroom import Classroom
from grader.server.limits import MAX_WAITING
from grader.server.refusal import Refusal
from grader.server.timetable import Terms
from grader.submissions.files import submission_from_bytes
from grader.submissions.misplaced import is_untouched_stub, rightful_exercise
from grader.submissions.submission import Submission
from grader.words import plural, printable

ORIGIN = "server"  # as Store.receive records it
NO_SLIP_DAYS = "It is too late for this to earn anything, with the slip days that you have left."
_LONGEST_NAME = 120
_log = logging.getLogger(__name__)


class QueuedAttempt(NamedTuple):
    attempt: int
    graded: Future[None]


def receive(
    room: Classroom, student: str, exercise: Exercise, name: str, content: bytes, at: datetime
) -> QueuedAttempt:
    """`at` is when the last byte came, so that neither a queue nor a slow upload moves a deadline."""
    room.limits.submissions.spend(student)
    if room.grading.queue.waiting(student) >= MAX_WAITING:
        limit = f"{MAX_WAITING} of your submissions wait to be graded, which is the limit."
        raise Refusal(429, f"{limit} Try again when one is done.", 10)
    try:
        _admit(room, student, exercise, at)
        submission = _read(exercise, name, content)
        _refuse_what_is_not_the_work(room, student, exercise, submission)
        _refuse_too_late(room, student, exercise, at)
        if exercise.has_answer_sheet:
            _refuse_unmarkable_sheet(room, student, exercise, submission)
        room.limits.stored_bytes.spend(student, len(submission.source) + sum(map(len, submission.helpers.values())))
        if exercise.id not in room.store.fingerprints():
            room.grading.adopt(exercise)
        with room.store.writing():
            _admit(room, student, exercise, at)  # another request may have used the last attempt since
            work = room.store.receive(student, exercise.id, submission, at, *room.timetable.team(exercise.id, student))
    except (UserError, OSError) as error:
        _log.error("Work on %s was refused, as it could not be stored: %s", exercise.id, error)
        raise Refusal(
            507,
            "The server could not store your work, so nothing was received. Its disk may be full. "
            "Tell your instructor, and try again.",
        ) from None
    room.folder.note_change()
    return QueuedAttempt(work.attempt, room.grading.queue.put(work, live=True))


def attempts_left(terms: Terms, grade: Grade | None) -> int | None:
    """None if there is no limit."""
    return _left(terms, [attempt.origin for attempt in grade.attempts] if grade else [])


def cost_of_handing_in(room: Classroom, grade: Grade | None, at: datetime) -> Lateness | None:
    """For work that comes at that moment; None if it would not be late."""
    if not (room.course.late and grade and grade.due) or grade.excused:
        return None
    late = lateness(room.course.late, grade.due, at, grade.slip_days_at_hand)
    return late if late.days else None


def why_refused(terms: Terms, left: int | None) -> str:
    """Why no work is taken now, or ""."""
    title, allowed = terms.assignment.title, terms.assignment.attempts
    if terms.opens and not terms.has_opened:
        return f"{title} opens on {show_time(terms.opens)}."
    if terms.closes and not terms.accepting:
        return f"{title} closed on {show_time(terms.closes - MINUTE / 60)}. Your instructor can extend it."
    return f"You have used the {plural(allowed, 'attempt')} allowed." if allowed and left == 0 else ""


def _left(terms: Terms, origins: list[str]) -> int | None:
    allowed = terms.assignment.attempts
    return None if allowed is None else max(allowed - origins.count(ORIGIN), 0)


def _admit(room: Classroom, student: str, exercise: Exercise, at: datetime) -> None:
    terms = room.timetable.terms(exercise.id, student, at)
    left = _left(terms, [origin for _, origin in room.store.arrivals(student, exercise.id)])
    if reason := why_refused(terms, left):
        raise Refusal(403, reason)


def _read(exercise: Exercise, name: str, content: bytes) -> Submission:
    name = " ".join(printable(re.split(r"[/\\]", name)[-1]).split())[-_LONGEST_NAME:] or exercise.file
    if not content.strip():
        raise Refusal(422, f"{name} is empty. Is your work saved?")
    try:
        return submission_from_bytes(content, name, exercise)
    except UserError as error:
        raise Refusal(422, str(error)) from None


def _refuse_what_is_not_the_work(room: Classroom, student: str, exercise: Exercise, file: Submission) -> None:
    """It would use an attempt, and could replace a good grade with 0."""
    if other := rightful_exercise(room.course, exercise, file):
        is_open = other.id in room.exercises and room.timetable.terms(other.id, student).has_opened
        whose = other.title if is_open else "another exercise"
        advice = f"No attempt was used. {exercise.title} is in {exercise.file}."
        raise Refusal(422, f"{file.name} looks like the work on {whose}. {advice}")
    is_limited = room.timetable.terms(exercise.id, student).assignment.attempts
    if (is_limited or room.store.arrivals(student, exercise.id)) and is_untouched_stub(exercise, file):
        raise Refusal(422, f"Nothing is filled in yet in {file.name}. Is your work saved? No attempt was used.")


def _refuse_too_late(room: Classroom, student: str, exercise: Exercise, at: datetime) -> None:
    """An assignment stays open for those who have slip days, so someone who has run out is told here."""
    if room.course.late and room.course.late.slip_days:
        late = cost_of_handing_in(room, room.grade(student, exercise), at)
        if late and late.percent == 100:
            raise Refusal(403, f"{NO_SLIP_DAYS} Your instructor can extend it.")


def _refuse_unmarkable_sheet(room: Classroom, student: str, exercise: Exercise, file: Submission) -> None:
    """It would use an attempt for nothing. The key plays no part in this, so a refusal tells nothing of it."""
    try:
        sheet = read_sheet(exercise, file.source)
    except UnreadableSheet as error:
        raise Refusal(422, str(error)) from None
    advice = "No attempt was used. Use the server's form, or download your own sheet from it."
    if not any(answer.text or answer.problem for answer in sheet.answers.values()):
        raise Refusal(422, " ".join([f"No question is answered in {file.name}.", *file.notes, advice]))
    if is_borrowed(variant := sheet.paper.variant, student, room.roster):
        raise Refusal(422, f"This sheet has the questions of {quoted(variant or '')}, not yours. {advice}")
    if sheet.outdated:
        raise Refusal(422, f"The quiz has changed since this sheet was written ({', '.join(sheet.outdated)}). {advice}")
