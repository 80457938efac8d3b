"""The staff's pages about one student: their record, overrides and token."""

from collections.abc import Iterable
from typing import Any

import msgspec
from starlette.responses import Response

from grader.errors import UserError
from grader.gradebook.actions import note_action
from grader.gradebook.credentials import Holder
from grader.gradebook.integrity import INTEGRITY_FLAGS
from grader.gradebook.marking.marks import keep_decisions
from grader.gradebook.marking.requests import requests_of
from grader.gradebook.overrides import Decision, Decisions
from grader.gradebook.records import Gradebook
from grader.gradebook.store import Store
from grader.reports.pages.student import dispute_html
from grader.server.classroom import Classroom
from grader.server.refusal import Refusal
from grader.server.web.visit import Visit, link
from grader.words import printable


def students(visit: Visit) -> Response:
    listed = sorted(student for student in visit.room.roster.students if visit.teaches(student.id))
    begun = visit.room.reader.from_store(Store.exercises_begun)
    return visit.page(
        "students.html", students=listed, exercises_begun=begun, tokens_file=visit.room.tokens.students_file.name
    )


def record(visit: Visit, status: int = 200, **values: Any) -> Response:
    book = _book_of(visit)
    student = book.students[0]
    has_record = {id for id, grade in student.grades.items() if grade.attempts}
    has_record |= {override.exercise for override in student.overrides}
    shown = msgspec.structs.replace(book, exercises=[e for e in book.exercises if e.id in has_record])
    typed = {name: visit.field(name) for name in ("target", "score", "reason", "scope", "extension")}
    flagged = [grade for grade in student.grades.values() if grade.held in INTEGRITY_FLAGS]
    shared: dict[str, Any] = {"book": book, "student": student, "typed": typed, "flagged": flagged, "new_link": ""}
    shared["requests"] = requests_of(visit.room.store, student.id)
    return visit.page("record.html", status, record=dispute_html(student, shown), **shared | values)


def override(visit: Visit) -> Response:
    book = _book_of(visit)
    try:
        decisions = Decisions(book, by=visit.signature)
        for decision in _decisions(visit, book.students[0].id):
            decisions.add(decision)
    except UserError as error:
        return record(visit, 422, problem=f"Nothing was changed: {error}")
    keep(visit.room, decisions)
    changes = "; ".join(override.describe() for override in decisions.new)
    notice = f"Saved: {changes}." if changes else "That was in force already."
    return visit.then(link("class", "student", id=book.students[0].id), notice=notice)


def replace_token(visit: Visit) -> Response:
    tokens, student = visit.room.tokens, named_student(visit)
    new_link = tokens.link(tokens.replace(Holder(student=student)))
    note_action(visit.room.store, visit.signature, f"Replaced the token of {student}")
    return visit.then(link("class", "student", id=student), new_link=(student, new_link))


def keep(room: Classroom, decisions: Decisions) -> None:
    if room.store.is_served():  # else no student has been shown anything
        room.timetable.before_overrides(decisions.new)
    keep_decisions(room.store, decisions)
    room.folder.note_change()


def typed_text(visit: Visit, name: str) -> str:
    return printable(visit.field(name).strip())


def named_student(visit: Visit) -> str:
    """An assistant is not told whether another section has someone of that id."""
    if (listed := visit.room.roster.find(visit.field("id"))) and visit.teaches(listed.id):
        return listed.id
    raise Refusal(404, f"No student {'on the roster' if visit.students is None else 'in your sections'} has that id.")


def _book_of(visit: Visit) -> Gradebook:
    book = visit.room.book(among=[named_student(visit)])
    if not book.students:
        raise Refusal(404, "That student is no longer on the class list.")
    return book


def _decisions(visit: Visit, student: str) -> Iterable[Decision]:
    """`target` is an exercise or exercise/task, and `scope` is exercises with / between: no id holds one."""
    action, reason = visit.field("action"), typed_text(visit, "reason")
    exercise, _, task = visit.field("target").partition("/")
    changes: dict[str, dict[str, Any]] = {
        "score": {"task": task, "score": typed_text(visit, "score")},
        "extend": {"extension": typed_text(visit, "extension")},
        "excuse": {"excuse": True},
        "accept": {"accept": True},
        **{f"undo {kind}": {"undo": kind} for kind in ("extension", "excusal", "handed_in", "acceptance")},
        "undo score": {"undo": "score", "task": task},
    }
    for id in visit.field("scope").split("/") if action in ("extend", "excuse") else [exercise]:
        decision = Decision(student=student, exercise=id, reason=reason, **changes.get(action, {}))
        if decision.is_blank or not id:
            raise UserError("give a score, or a new due date.")
        yield decision
