"""What `grader submit` talks to."""

import logging

import msgspec
from starlette.responses import JSONResponse, Response

from grader.course.model import Exercise
from grader.errors import UserError
from grader.server.disclosure import PENDING, show_attempt
from grader.server.receiving import QueuedAttempt, attempts_left, receive
from grader.server.web.gate import Later
from grader.server.web.visit import Visit
from grader.words import plural

_PATIENCE = 50  # seconds; proxies commonly give up at 60
_log = logging.getLogger(__name__)


def submit(visit: Visit) -> Later:
    exercise = visit.room.exercise(visit.request.path_params["id"])
    receipt = receive(visit.room, visit.student, exercise, visit.field("filename"), visit.body, visit.arrived)

    def respond() -> Response:
        try:
            return _outcome(visit, exercise, receipt)
        except UserError as error:  # the work is stored, so this must still be a receipt
            _log.error("A result for %s could not be read: %s", exercise.id, error)
            return JSONResponse({"message": PENDING}, 202)

    return Later(receipt.graded, _PATIENCE, respond)


def _outcome(visit: Visit, exercise: Exercise, receipt: QueuedAttempt) -> Response:
    room = visit.room
    grade, terms = room.grade(visit.student, exercise), room.timetable.terms_to_show(exercise.id, visit.student)
    assert grade
    attempt = next(attempt for attempt in grade.attempts if attempt.id == receipt.attempt)
    shown = show_attempt(exercise, grade, attempt, terms)
    notes = []
    if shown.late:
        notes.append(shown.late.arithmetic)
    if shown.result and grade.why_this_attempt:
        notes.append(grade.why_this_attempt)
    if attempt.team:
        notes.append(f"It counts for your whole team, {attempt.team}.")
    if (left := attempts_left(terms, grade)) is not None:
        notes.append(f"You have {plural(left, 'attempt')} left.")
    if shown.result is None:
        where = [f"The result will be at {room.address}."] if shown.is_pending else []
        return JSONResponse({"message": " ".join([*shown.remarks, *where, *notes])}, 202)
    result = msgspec.structs.replace(shown.result, notes=[*shown.result.notes, *notes])
    return Response(msgspec.json.encode(result), media_type="application/json")
