"""One Result as a piece of HTML, for notebooks, feedback pages and the class server."""

from markupsafe import Markup
from msgspec.structs import replace

from grader.course.model import Course
from grader.reports.pages.environment import BREAK, render_shared, stylesheet
from grader.result import Result, TaskResult


def result_html(result: Result, course: Course, *, styled: bool = False) -> Markup:
    """`styled` adds the CSS, for a page that lacks it. The colours follow the page's own, light or dark."""
    title = next((e.title for e in course.exercises if e.id == result.exercise), result.exercise)
    result = _said_once(result)
    shown = replace(result, tasks=[], student=None, variant=None)
    head = render_shared(
        "result.html", result=shown, verdict=result.verdict, title=title, course=course.title
    )
    style = f"<style>{stylesheet('result')}</style>" if styled else ""
    tasks = BREAK.join(["", *map(_task_html, result.tasks), ""])
    return Markup(f'{style}<section class="grader result">{head}<ul class="tasks">{tasks}</ul></section>')


def _said_once(result: Result) -> Result:
    """A message about the whole file, such as a syntax error, heads the tasks instead of filling each."""
    message = result.tasks[0].feedback if len(result.tasks) > 1 else ""
    if not message or any(task.feedback != message for task in result.tasks):
        return result
    tasks = [replace(task, feedback="", advice="") for task in result.tasks]
    return replace(result, tasks=tasks, notes=list(dict.fromkeys([message, *result.notes])))


def _task_html(task: TaskResult) -> Markup:
    return render_shared("task.html", task=replace(task, checks=[], answer=""))
