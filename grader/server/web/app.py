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
    record_pages,
    sign_in,
    staff_pages,
    student_pages,
)
from grader.server.web.gate import Handler, Role, no_such_route, route
from grader.server.web.visit import Visit


def style(visit: Visit) -> Response:
    return Response(f"{stylesheet()}{_static('server.css')}", media_type="text/css")


def behaviour(visit: Visit) -> Response:
    return Response(f"{script()}{_static('server.js')}", media_type="text/javascript")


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
    ("GET", "/class", "staff", class_pages.overview),
    ("GET", "/class/report", "staff", class_pages.report),
    ("POST", "/class/release", "instructor", class_pages.release),
    ("POST", "/class/regrade", "instructor", class_pages.regrade),
    ("GET", "/class/export", "instructor", class_pages.export_page),
    ("POST", "/class/export", "instructor", class_pages.export_grades),
    ("GET", "/class/marking", "instructor", marking_pages.marking),
    ("POST", "/class/marking", "instructor", marking_pages.save_marks),
    ("GET", "/class/students", "staff", record_pages.students),
    ("GET", "/class/student", "staff", record_pages.record),
    ("POST", "/class/override", "staff", record_pages.override),
    ("POST", "/class/token", "instructor", record_pages.replace_token),
    ("GET", "/class/staff", "instructor", staff_pages.staff),
    ("POST", "/class/staff", "instructor", staff_pages.replace_staff_token),
]


def make_app(room: Classroom) -> Starlette:
    app = Starlette(routes=[route(*row) for row in ROUTES], exception_handlers={HTTPException: no_such_route})
    app.state.room = room
    app.state.roles = {path: role for method, path, role, _ in ROUTES if method == "GET"}
    return app


@functools.cache
def _static(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")
