"""Every route, and who may use it."""

import functools
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import Response

from grader.reports.pages.environment import script, stylesheet
from grader.server.classroom import Classroom
from grader.server.web import (
    api,
    class_pages,
    lesson_pages,
    marking_pages,
    mistake_pages,
    record_pages,
    request_pages,
    sign_in,
    staff_pages,
    student_pages,
)
from grader.server.web.gate import Handler, Role, no_such_route, route
from grader.server.web.visit import Visit


def style(visit: Visit) -> Response:
    return Response(f"{stylesheet()}{_static('server.css')}{_static('marking.css')}", media_type="text/css")


def behaviour(visit: Visit) -> Response:
    return Response(
        "".join([str(script()), *map(_static, ("server.js", "typing.js", "marking.js"))]), media_type="text/javascript"
    )


ROUTES: list[tuple[str, str, Role, Handler]] = [
    ("GET", "/", "anyone", sign_in.front_door),
    ("GET", "/style.css", "anyone", style),
    ("GET", "/script.js", "anyone", behaviour),
    ("GET", "/sign-in", "anyone", sign_in.sign_in_page),
    ("POST", "/sign-in", "anyone", sign_in.sign_in),
    ("POST", "/sign-out", "anyone", sign_in.sign_out),
    ("POST", "/api/submissions/{id}", "student", api.submit),
    ("GET", "/assignments", "student", student_pages.assignments),
    ("GET", "/standing", "student", student_pages.standing_page),
    ("GET", "/exercises/{id}/", "student", student_pages.exercise_page),
    ("POST", "/exercises/{id}/", "student", student_pages.hand_in),
    ("GET", "/exercises/{id}/{name:path}", "student", student_pages.download),
    ("GET", "/lessons/{id}", "student", lesson_pages.lesson_page),
    ("GET", "/lessons/{id}/file", "student", lesson_pages.download),
    ("GET", "/attempts/{id}/{number}", "student", student_pages.attempt_page),
    ("GET", "/regrades", "student", request_pages.own_requests),
    ("POST", "/regrades", "student", request_pages.ask),
    ("GET", "/class", "staff", class_pages.overview),
    ("GET", "/class/report", "staff", class_pages.report),
    ("POST", "/class/release", "instructor", class_pages.release),
    ("POST", "/class/regrade", "instructor", class_pages.regrade),
    ("GET", "/class/export", "instructor", class_pages.export_page),
    ("POST", "/class/export", "instructor", class_pages.export_grades),
    ("GET", "/class/marking", "staff", marking_pages.overview),
    ("GET", "/class/marking/next", "staff", marking_pages.next_answer),
    ("GET", "/class/marking/answer", "staff", marking_pages.answer_page),
    ("POST", "/class/marking/answer", "staff", marking_pages.save_mark),
    ("GET", "/class/marking/review", "staff", marking_pages.review),
    ("POST", "/class/marking/review", "staff", marking_pages.save_rubric),
    ("GET", "/class/mistakes", "staff", mistake_pages.groups_page),
    ("GET", "/class/mistakes/group", "staff", mistake_pages.group_page),
    ("POST", "/class/mistakes/group", "staff", mistake_pages.save_credit),
    ("POST", "/class/mistakes/keep", "instructor", mistake_pages.save_mistake),
    ("GET", "/class/requests", "staff", request_pages.queue_page),
    ("POST", "/class/requests", "staff", request_pages.enter_request),
    ("GET", "/class/requests/one", "staff", request_pages.request_page),
    ("POST", "/class/requests/one", "staff", request_pages.answer_request),
    ("GET", "/class/students", "staff", record_pages.students),
    ("GET", "/class/student", "staff", record_pages.record),
    ("POST", "/class/override", "staff", record_pages.override),
    ("POST", "/class/token", "instructor", record_pages.replace_token),
    ("GET", "/class/staff", "instructor", staff_pages.staff),
    ("POST", "/class/staff", "instructor", staff_pages.replace_staff_token),
]
# With no students signing in, there is nothing to release and no token to hand out; and `grade` does the grading.
_NOT_IN_A_GRADED_FOLDER = {"/class", "/class/release", "/class/regrade", "/class/token", "/class/staff"}


def make_app(room: Classroom) -> Starlette:
    rows = [row for row in ROUTES if not (room.is_local and (row[2] == "student" or row[1] in _NOT_IN_A_GRADED_FOLDER))]
    app = Starlette(routes=[route(*row) for row in rows], exception_handlers={HTTPException: no_such_route})
    app.state.room = room
    app.state.roles = {path: role for method, path, role, _ in rows if method == "GET"}
    return app


@functools.cache
def _static(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")
