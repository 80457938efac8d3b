"""One Result as a piece of HTML, for notebooks, feedback pages and the class server."""

from collections.abc import Mapping

from markupsafe import Markup
from msgspec.structs import replace

from grader.course.model import Course
from grader.reports.pages.environment import BREAK, render_shared, stylesheet
from grader.reports.pages.quiz_review import reviewed
from grader.reports.repeats import without_repeats
from grader.result import Result
from grader.submissions.submission import Submission


def result_html(
    result: Result,
    course: Course,
    *,
    styled: bool = False,
    answers: Mapping[str, Markup] = {},
    work: Submission | None = None,
) -> Markup:
    """`styled` adds the CSS, for a page that lacks it. The colours follow the page's own, light or dark.

    `answers` has the student's answers to the tasks that a person marks, from `answers_html`.
    `work` is what they handed in, once they may see a quiz's right answers.
    """
    exercise = next((exercise for exercise in course.exercises if exercise.id == result.exercise), None)
    is_quiz = bool(exercise and exercise.questions)
    result, asked = reviewed(exercise, result, work) if exercise and is_quiz else (result, {})
    result = _said_once(result)
    head = render_shared(
        "result.html",
        result=replace(result, tasks=[], student=None, variant=None),
        verdict=result.verdict,
        earned=result.score if result.score is not None else sum(task.score or 0 for task in result.tasks),
        title=exercise.title if exercise else result.exercise,
        course=course.title,
        has_hidden_tests=course.has_hidden_tests(result.exercise),
    )
    pieces = [
        render_shared(
            "task.html",
            task=replace(task, checks=[], answer="", evidence=""),
            number=number if is_quiz else 0,
            prompt=asked.get(task.id, ""),
            answer=str(answers.get(task.id, "")),
        )
        for number, task in enumerate(result.tasks, 1)
        if result.status != "missing"
    ]
    style = f"<style>{stylesheet('result')}</style>" if styled else ""
    tasks = BREAK.join(["", *pieces, ""])
    return Markup(f'{style}<section class="grader result">{head}<ul class="tasks">{tasks}</ul></section>')


def _said_once(result: Result) -> Result:
    """A message about the whole file, such as a syntax error, heads the tasks instead of filling each."""
    message = result.tasks[0].feedback if len(result.tasks) > 1 else ""
    if not message or any(task.feedback != message for task in result.tasks):
        said = zip(result.tasks, without_repeats(result.tasks), strict=True)
        tasks = [replace(t, feedback=text) if t.status == "error" and not t.advice else t for t, text in said]
        return replace(result, tasks=tasks)
    tasks = [replace(task, feedback="", advice="") for task in result.tasks]
    return replace(result, tasks=tasks, notes=list(dict.fromkeys([message, *result.notes])))
