"""Tell a learner where they are and what to do next."""

from rich.console import Console
from rich.text import Text

from grader.course.model import Course, Exercise
from grader.reports.terminal.text import Prose, mark
from grader.result import Result
from grader.study.lessons import Lesson, lesson_due, lesson_for
from grader.study.progress import Progress
from grader.study.workspace import Workspace, shown
from grader.words import fraction, printable


def units(course: Course) -> list[tuple[str, list[Exercise]]]:
    """Exercises by unit. Those in none come last, with no heading if the course has no units."""
    grouped = [(unit.title, [course.exercise(id) for id in unit.exercises]) for unit in course.units]
    placed = {id for unit in course.units for id in unit.exercises}
    rest = [exercise for exercise in course.exercises if exercise.id not in placed]
    return [unit for unit in [*grouped, ("Other" if grouped else "", rest)] if unit[1]]


def tally(exercises: list[Exercise], progress: Progress) -> str:
    counted = [e for e in exercises if not e.optional or progress.finished(e.id)]
    return f"{sum(progress.finished(e.id) for e in counted)} of {len(counted)} done"


def print_list(workspace: Workspace, console: Console) -> None:
    course, progress = workspace.course, workspace.progress()
    current = workspace.unfinished()[:1]
    due = lesson_due(course, progress, current[0]) if current else None
    current = [] if due else current
    width = max(len(exercise.id) for exercise in course.exercises)
    console.print(Prose(f"{course.title}: {tally(course.exercises, progress)}", "bold"))
    for title, exercises in units(course):
        console.print()
        if title:
            console.print(Prose(f"{title} ({tally(exercises, progress)})", "bold"))
        if lesson := lesson_for(course, exercises[0]):
            sign = mark("passed" if lesson.id in progress.lessons_read else "not_started", console)
            row = f" lesson {printable(lesson.id)}{'  <- next' * (lesson == due)}"
            console.print(Text.assemble("  ", sign, (row, "bold" if lesson == due else "")))
        for exercise in exercises:
            last = progress.checks.get(exercise.id)
            score = ""
            if last and last.status != "not_started":
                score = fraction(last.score, last.max_score) if last.max_score else "answered"
            minutes = f"{exercise.minutes} min" if exercise.minutes else ""
            remark = "<- next" if exercise in current else "optional" if exercise.optional else ""
            row = f" {printable(exercise.id):{width}}  {exercise.kind}  {minutes:>7}  {score:>8}  {remark}"
            sign = mark("passed" if progress.finished(exercise.id) else progress.status(exercise.id), console)
            console.print(Text.assemble("  ", sign, (row.rstrip(), "bold" if exercise in current else "")))
    if any(one.suite == "public" and workspace.course.has_hidden_tests(id) for id, one in progress.checks.items()):
        console.print("", Prose("These scores are from the public checks. They are not your grade.", "yellow"))


def how_to_work_on(workspace: Workspace, exercise: Exercise) -> str:
    if exercise.has_answer_sheet:
        return f"Take the quiz with `grader quiz {exercise.id}`."
    path = workspace.work_file(exercise)
    if workspace.loose and not path.exists():
        return "`grader start DIR` makes a workspace with a file for your answers."
    return f"Edit {shown(path)}, then run `grader check {exercise.id}`."


def how_to_read(lesson: Lesson) -> str:
    return f"Read it with `grader show {lesson.id}`."


def where_to_run(workspace: Workspace, lesson: Lesson) -> str:
    path = workspace.root / lesson.path.relative_to(workspace.course.root)
    if not lesson.is_notebook:
        return ""
    if workspace.loose or not path.exists():
        return "`grader start DIR` puts this lesson in a workspace, as a notebook that you can run."
    return f"To run the code and see its plots, open {shown(path)} in Jupyter."


def what_next(workspace: Workspace) -> str:
    if remaining := workspace.unfinished():
        if lesson := lesson_due(workspace.course, workspace.progress(), remaining[0]):
            return f'Next: the lesson "{lesson.unit.title}"\n{how_to_read(lesson)}'
        return f"Next: {remaining[0].title}\n{how_to_work_on(workspace, remaining[0])}"
    if workspace.course.exercises[0].suite == "public":
        return "Every required exercise is ready. Hand your work in with `grader submit`."
    progress = workspace.progress()
    optional = [e.id for e in workspace.course.exercises if not progress.finished(e.id)]
    return "You have finished the course." + (f" Still there to try: {', '.join(optional)}." * bool(optional))


def advice_after(workspace: Workspace, exercise: Exercise, result: Result) -> str:
    """The next step after a check of the learner's own file."""
    if workspace.progress().finished(exercise.id):
        return "" if workspace.loose else what_next(workspace)
    if result.verdict == "not_graded":
        return ""
    if exercise.has_answer_sheet:
        return how_to_work_on(workspace, exercise)
    if result.verdict == "not_started":
        return f"Read the prompt with `grader show {exercise.id}`.\n{how_to_work_on(workspace, exercise)}"
    return f"Stuck? Try `grader hint {exercise.id}`."
