"""One Result as a piece of HTML, for notebooks, feedback pages and the class server."""

import functools

import msgspec
from markupsafe import Markup

from grader.course.model import Course
from grader.reports.pages.environment import render, stylesheet
from grader.reports.pages.pictures import draw
from grader.result import Result, TaskResult


def result_html(result: Result, course: Course, *, styled: bool = False) -> Markup:
    """`styled` adds the CSS, for a page that lacks it. The colours follow the page's own, light or dark."""
    title = next((e.title for e in course.exercises if e.id == result.exercise), result.exercise)
    tasks = [task_html(task) for task in result.tasks]
    piece = render("result.html", result=result, title=title, course=course, tasks=tasks)
    return Markup("<style>{}</style>{}").format(stylesheet("result"), piece) if styled else piece


def task_html(task: TaskResult) -> Markup:
    # Most of a class gets the same few outcomes on a task.
    return _task_html(msgspec.msgpack.encode(msgspec.structs.replace(task, checks=[], answer="")))


@functools.lru_cache(maxsize=512)
def _task_html(encoded: bytes) -> Markup:
    task = msgspec.msgpack.decode(encoded, type=TaskResult)
    details = task.feedback.removeprefix(task.advice).strip("\n")
    return render("task.html", task=task, details=details, pictures=[draw(p) for p in task.pictures])
