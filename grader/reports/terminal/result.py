"""Show a Result in a terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from grader.course.model import Course
from grader.reports.repeats import without_repeats
from grader.reports.terminal.pictures import print_picture
from grader.reports.terminal.text import Prose, make_console, mark, status_style
from grader.result import NOT_WRITTEN, Picture, Result, TaskResult
from grader.words import fraction, printable, status_words

NOT_THE_GRADE = "Public checks only: this is not your grade. Grading uses more checks."
_MOST_PICTURES = 2
_WIDEST_NAME = 44


def print_result(result: Result, course: Course, console: Console | None = None, file: str = "") -> None:
    console = console or make_console()
    exercise = next((e for e in course.exercises if e.id == result.exercise), None)
    console.print(Prose(f"{exercise.title} ({exercise.id})" if exercise else result.exercise, "bold"))
    console.print(Prose(f"Course: {course.title}", "dim"))
    if file:
        console.print(Prose(f"File: {file}", "dim"))
    console.print()
    for note in result.notes:
        console.print(Prose(f"Note: {note}", "yellow"), "")
    _print_tasks(result, console)
    manual = {task.id for task in exercise.tasks if task.manual} if exercise else set()
    blank = [task.id for task in result.tasks if task.id in manual and task.status == "not_started"]
    judged = exercise.automatic_part(result) if exercise and blank else result
    console.print(Prose(summary(judged), f"bold {status_style(judged.verdict)}"))
    if judged is not result:
        console.print(Prose(f"Still to answer, for a person to mark: {', '.join(blank)}.", "yellow"))
    has_own_note = exercise and exercise.has_answer_sheet
    if result.suite == "public" and course.has_hidden_tests(result.exercise) and not has_own_note:
        console.print(Prose(NOT_THE_GRADE, "yellow"))


def summary(result: Result) -> str:
    marked = [task for task in result.tasks if not task.waiting]
    points = fraction(sum(task.score or 0 for task in marked), sum(task.max_score for task in marked))
    points += " on the public checks" if result.suite == "public" else " points"
    if extra := sum(task.score or 0 for task in marked if task.extra):
        points += f", of which {extra:g} from extra credit"
    if result.verdict == "not_graded":
        return "Not graded. This is not a zero."
    if result.verdict in ("not_started", "missing"):
        if len(marked) < len(result.tasks):
            return f"Not yet: {len(marked)} of {len(result.tasks)} questions still need an answer."
        return f"{status_words(result.verdict).capitalize()}: {points}."
    if result.tasks and not marked:
        return "Answered. Your instructor marks it."
    line = f"{'Passed' if result.verdict == 'passed' else 'Not yet'}: {points}."
    if waiting := len(result.tasks) - len(marked):
        line += f" {waiting} written answer{'s are' if waiting > 1 else ' is'} not marked by machine."
    return line


def _print_tasks(result: Result, console: Console) -> None:
    width = min(max((len(task.id) for task in result.tasks), default=0), _WIDEST_NAME)
    pictures = _pictures_to_show(result)
    ends_blank = True
    for task, feedback in zip(result.tasks, _feedback_of(result.tasks), strict=True):
        words = "" if task.status in ("passed", "failed") else f"  {status_words(task.status)}"
        words = "  not marked yet" if task.waiting else words
        words += "  extra credit" * bool(task.extra)
        row = f" {printable(task.id):{width}}  {fraction(task.score, task.extra or task.max_score)}"
        console.print(Text.assemble(mark(task.status, console), row, (words, status_style(task.status))))
        if feedback:
            console.print(Prose(feedback, indent=4))
        for picture in pictures.get(task.id, []):
            console.print()
            print_picture(picture, console)
        if ends_blank := "\n" in feedback or len(feedback) > console.width - 4 or task.id in pictures:
            console.print()
    if not ends_blank:
        console.print()


def _feedback_of(tasks: list[TaskResult]) -> Iterator[str]:
    """Of the tasks that are not started, only the first says where to start."""
    first_blank = next((task for task in tasks if task.status in ("not_started", "missing")), None)
    for task, feedback in zip(tasks, without_repeats(tasks), strict=True):
        is_blank = task.status in ("not_started", "missing") and task.cause in ("", NOT_WRITTEN)
        yield "" if is_blank and task is not first_blank else feedback


def _pictures_to_show(result: Result) -> dict[str, list[Picture]]:
    """One task's pictures, so that they do not push the words off the screen."""
    for task in result.tasks:
        if task.pictures and (task.status == "failed" or result.verdict == "passed"):
            return {task.id: task.pictures[:_MOST_PICTURES]}
    return {}
