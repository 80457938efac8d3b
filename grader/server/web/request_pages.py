"""Regrade requests: a student asks about one task, and staff answer from a queue."""

from datetime import datetime
from typing import Any

from starlette.responses import Response

from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.actions import note_action
from grader.gradebook.marking import requests
from grader.gradebook.marking.index import mark_in_force
from grader.gradebook.marking.requests import RegradeRequest, Reply
from grader.gradebook.marking.rubrics import read_rubrics, within_limit
from grader.gradebook.overrides import Decision, Decisions
from grader.gradebook.records import Grade
from grader.gradebook.schedule import on_course_clock
from grader.result import TaskResult
from grader.server.refusal import Refusal
from grader.server.web.evidence import evidence_for
from grader.server.web.record_pages import keep, named_student, typed_text
from grader.server.web.visit import Visit, link
from grader.words import fraction

_MOST_ANSWERED = 50


def own_requests(visit: Visit, status: int = 200, problem: str = "") -> Response:
    own = requests.requests_of(visit.room.store, visit.student)
    # A release may have been taken back, and a reply may give answers away.
    exercises = {request.exercise for request in own} & visit.room.exercises.keys()
    released = {id for id in exercises if visit.room.timetable.terms(id, visit.student).full_feedback}
    return visit.page(
        "own_requests.html",
        status,
        requests=own[::-1],
        released=released,
        choices=_may_ask_about(visit, own),
        exercises=visit.room.exercises,
        typed={name: visit.field(name) for name in ("target", "text", "exercise")},
        problem=problem,
    )


def ask(visit: Visit) -> Response:
    store, (exercise, _, task) = visit.room.store, visit.field("target").partition("/")
    try:
        with store.writing():
            choices = _may_ask_about(visit, requests.requests_of(store, visit.student))
            if all(one.id != task for one, _ in choices.get(exercise, [])):
                raise UserError("that task is not open to a request. Its time has passed, or you have asked already.")
            _add(visit, visit.student, exercise, task, "")
    except UserError as error:
        return own_requests(visit, 422, f"Not sent: {error}")
    return visit.then(link("regrades"), notice="Your request was sent. The answer will appear on this page.")


def enter_request(visit: Visit) -> Response:
    """For one that came by mail, as all do where there is no class server."""
    student, (exercise, _, task) = named_student(visit), visit.field("target").partition("/")
    try:
        if _task(_grade(visit, student, exercise), task) is None:
            raise UserError("choose the task that it is about.")
        id = _add(visit, student, exercise, task, visit.signature)
    except UserError as error:
        return visit.then(link("class", "student", id=student), problem=f"Not saved: {error}")
    return visit.then(link("class", "requests", "one", request=id), notice="Saved the request.")


def queue_page(visit: Visit) -> Response:
    answered = sorted(_own_queue(visit, is_open=False), key=lambda one: one.reply.at if one.reply else one.at)
    return visit.page(
        "requests.html",
        waiting=_own_queue(visit, is_open=True),
        answered=answered[::-1][:_MOST_ANSWERED],
        names=dict(visit.room.roster.students),
    )


def request_page(visit: Visit, status: int = 200, problem: str = "") -> Response:
    request = _request(visit)
    exercise = visit.room.exercise(request.exercise)
    grade = _grade(visit, request.student, request.exercise)
    attempt = grade and grade.attempt
    machine = next((task for task in attempt.result.tasks if task.id == request.task), None) if attempt else None
    return visit.page(
        "request.html",
        status,
        request=request,
        student=visit.room.roster.find(request.student),
        exercise=exercise,
        grade=grade,
        task=_task(grade, request.task),
        mark=grade and mark_in_force(grade, request.task),
        evidence=evidence_for(exercise, attempt, machine) if attempt and attempt.submission and machine else None,
        typed={name: visit.field(name) for name in ("score", "reply")},
        held_by="" if request.reply else visit.room.claims.take(("request", request.id), visit.marker, visit.signature),
        problem=problem,
    )


def answer_request(visit: Visit) -> Response:
    try:
        with visit.room.store.writing():
            notice = _answer(visit, _request(visit), typed_text(visit, "score"), typed_text(visit, "reply"))
    except UserError as error:
        return request_page(visit, 422, f"Not saved: {error}")
    waiting = [("request", one.id) for one in _own_queue(visit, is_open=True)]
    if following := visit.room.claims.take_first(waiting, visit.marker, visit.signature):
        return visit.then(link("class", "requests", "one", request=following[1]), notice=f"{notice} Here is the next.")
    return visit.then(link("class", "requests"), notice=notice)


def _answer(visit: Visit, request: RegradeRequest, score: str, text: str) -> str:
    room = visit.room
    if request.reply:
        raise UserError(f"{request.reply.by} has answered it meanwhile.")
    if not within_limit(text):
        raise UserError("write a reply, which the student will see.")
    grade = _grade(visit, request.student, request.exercise)
    before = _task(grade, request.task)
    if score and grade:
        _set_score(visit, request, grade, score, text)
    after = _task(_grade(visit, request.student, request.exercise), request.task)
    scores = [task.score if task else None for task in (before, after)]
    requests.add_reply(room.store, request, Reply(text, visit.signature, _now(visit), *scores))
    note_action(room.store, visit.signature, f"Answered {request.student} on {request.exercise}, {request.task}")
    outcome = f"is now {fraction(after.score, after.points_on_offer)}" if after and scores[0] != scores[1] else "stands"
    return f"Saved your reply. The score {outcome}."


def _set_score(visit: Visit, request: RegradeRequest, grade: Grade, score: str, text: str) -> None:
    room, exercise = visit.room, request.exercise
    team = room.timetable.team(exercise, request.student)[1] if grade.attempt and grade.attempt.team else []
    book = room.book([exercise], among=[request.student, *team])
    decisions = Decisions(book, by=visit.signature, rubrics=read_rubrics(room.store, exercise))
    # A mark by rubric keeps its items, and so still follows them.
    mark = (given := mark_in_force(grade, request.task)) and given.mark
    reason = f"{mark.comment}\nAfter a regrade request: {text}".strip() if mark else text
    changes: dict[str, Any] = {"score": score, "reason": reason, "rubric": " ".join(mark.items) if mark else ""}
    decisions.add(Decision(student=request.student, exercise=exercise, task=request.task, **changes))
    decisions.share_with_teams(every_score=True)
    keep(room, decisions)


def _may_ask_about(visit: Visit, own: list[RegradeRequest]) -> dict[str, list[tuple[TaskResult, datetime]]]:
    """By exercise: each task that has lost points, with the end of its window."""
    room, choices = visit.room, {}
    asked = {(request.exercise, request.task) for request in own}
    for id, grade in room.book(student=visit.student).students[0].grades.items():
        since = room.timetable.feedback_since(id, visit.student)
        if not (room.course.regrade_days and since and grade.attempt) or grade.excused:
            continue
        room.timetable.terms_to_show(id, visit.student)
        lost = [task for task in grade.result.tasks if task.score is not None and task.score < task.points_on_offer]
        windows = [(task, requests.window_closes(room.course, grade, task.id, since)) for task in lost]
        if tasks := [(task, end) for task, end in windows if visit.arrived < end and (id, task.id) not in asked]:
            choices[id] = tasks
    return choices


def _add(visit: Visit, student: str, exercise: str, task: str, entered_by: str) -> int:
    if not (text := within_limit(typed_text(visit, "text"))):
        raise UserError("say what should be looked at again, and why.")
    request = RegradeRequest(
        student=student, exercise=exercise, task=task, text=text, at=_now(visit), entered_by=entered_by
    )
    return requests.add_request(visit.room.store, request)


def _now(visit: Visit) -> datetime:
    return on_course_clock(visit.room.course, now())


def _own_queue(visit: Visit, *, is_open: bool) -> list[RegradeRequest]:
    return [request for request in requests.queue(visit.room.store, is_open=is_open) if _is_own(visit, request)]


def _is_own(visit: Visit, request: RegradeRequest) -> bool:
    is_listed = visit.room.roster.find(request.student) and request.exercise in visit.room.exercises
    return bool(is_listed) and visit.teaches(request.student)


def _request(visit: Visit) -> RegradeRequest:
    request = requests.find_request(visit.room.store, visit.field("request"))
    if request is None or not _is_own(visit, request):
        raise Refusal(404, "You have no such request.")
    return request


def _grade(visit: Visit, student: str, exercise: str) -> Grade | None:
    records = visit.room.book([exercise], among=[student]).students
    return records[0].grades.get(exercise) if records else None


def _task(grade: Grade | None, id: str) -> TaskResult | None:
    return next((task for task in grade.result.tasks if task.id == id), None) if grade else None
