"""Regrade requests: a student's question about one task, and the answer that staff give."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct, msgpack
from msgspec.structs import replace

from grader.course.model import Course
from grader.gradebook.database import Database
from grader.gradebook.records import Grade
from grader.gradebook.schedule import on_course_clock


class Reply(Struct):
    text: str
    by: str
    at: datetime
    before: float | None
    after: float | None


class RegradeRequest(Struct, kw_only=True):
    id: int = 0
    student: str
    exercise: str
    task: str
    text: str
    at: datetime
    entered_by: str = ""  # a member of staff, for a request that came another way
    reply: Reply | None = None


def window_closes(course: Course, grade: Grade, task: str, feedback_since: datetime) -> datetime:
    """It runs from when the student could first see the task's present score and its reasons."""
    changes = [one.at for one in grade.overrides if one.kind == "score" and one.task in (task, None)]
    if attempt := grade.attempt:
        changes += [credit.at for credit in attempt.credits if credit.task == task]
        changes += [one.at for one in attempt.gradings[:1]]
        changes += [one.at for one in attempt.gradings if grade.move and one.id == grade.move.grading]
    return on_course_clock(course, max([feedback_since, *changes]) + timedelta(days=course.regrade_days))


def add_request(database: Database, request: RegradeRequest) -> int:
    with database.writing() as db:
        row = request.student, msgpack.encode(request)
        return db.execute("INSERT INTO regrade_requests VALUES (NULL, ?, 1, ?)", row).lastrowid or 0


def add_reply(database: Database, request: RegradeRequest, reply: Reply) -> None:
    with database.writing() as db:
        row = msgpack.encode(replace(request, reply=reply)), request.id
        db.execute("UPDATE regrade_requests SET is_open = 0, request = ? WHERE id = ?", row)


def requests_of(database: Database, student: str) -> list[RegradeRequest]:
    return _select(database, "student = ?", [student])


def queue(database: Database, *, is_open: bool) -> list[RegradeRequest]:
    return _select(database, "is_open = ?", [is_open])


def find_request(database: Database, id: str) -> RegradeRequest | None:
    return next(iter(_select(database, "id = ?", [id])), None)


def _select(database: Database, condition: str, arguments: Iterable[object]) -> list[RegradeRequest]:
    """The oldest first."""
    with database.reading() as db:
        rows = db.execute(f"SELECT id, request FROM regrade_requests WHERE {condition} ORDER BY id", [*arguments])
        return [replace(msgpack.decode(packed, type=RegradeRequest), id=id) for id, packed in rows]
