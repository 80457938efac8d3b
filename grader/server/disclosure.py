"""What a student is told about their own work. Nothing reaches a student's page but through here."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.gradebook.book import NOT_YET
from grader.gradebook.grades import NOT_GRADED
from grader.gradebook.records import Attempt, Grade
from grader.judge.quiz import mark_quiz
from grader.judge.quiz.marking import NOT_THE_GRADE
from grader.result import Result
from grader.server.timetable import Terms
from grader.submissions.submission import Submission
from grader.submissions.syntax import parse

LIMITED = "Until the assignment closes, the hidden checks show only each task's status and any known mistake."
SEALED = "Marks and explanations appear when the quiz closes."
PENDING = "It is safely stored, and waits to be graded."
_FAULT = "Not graded, through no fault of yours. Your work is stored, and your instructor can see the cause."


class Shown(NamedTuple):
    """One attempt. There is a `result`, or else `remarks` say why not."""

    number: int
    at: datetime
    submission: Submission | None
    result: Result | None
    remarks: list[str]
    is_pending: bool
    counts: bool


class Standing(NamedTuple):
    """One student's grade on one exercise."""

    status: str  # a key of STATUS_WORDS
    words: str  # in place of that key's own
    points: float | None = None
    max_points: float | None = None
    remarks: tuple[str, ...] = ()


def show_attempt(exercise: Exercise, grade: Grade, attempt: Attempt, terms: Terms) -> Shown:
    is_pending = attempt.result.notes == [NOT_YET]
    # Which attempt is a quiz's best would tell right answers from wrong.
    counts = attempt is grade.attempt and not _is_sealed(exercise, terms)
    result: Result | None = grade.result if counts else attempt.result
    remarks = []
    if _is_sealed(exercise, terms):
        result, remarks, is_pending = None, _as_read(exercise, attempt), False
    elif is_pending:
        result, remarks = None, [PENDING]
    elif result and not terms.full_feedback:
        result = _limited(exercise, result, attempt.submission)
    elif result and exercise.kind == "quiz":
        # The engine's words for a blank answer say where to type one, and it is too late for that.
        tasks = [replace(task, feedback="") if task.status == "not_started" else task for task in result.tasks]
        result = replace(result, tasks=tasks)
    number = [other.id for other in grade.attempts].index(attempt.id) + 1
    at = attempt.handed_in or attempt.received
    return Shown(number, at, attempt.submission, result, remarks, is_pending, counts)


def standing(exercise: Exercise, grade: Grade | None, terms: Terms) -> Standing:
    if grade and grade.excused:
        return Standing("excused", "")
    scores = [override for override in grade.overrides if override.kind == "score"] if grade else []
    if grade is None or not (grade.attempt or scores):
        return Standing("not_started", "Not handed in")
    if _is_sealed(exercise, terms):
        return Standing("waiting", "Handed in", remarks=(SEALED,))
    if grade.held:
        return Standing("not_graded", "Not graded yet") if grade.held == NOT_GRADED else Standing("waiting", "")
    remarks = [f"Your instructor set a score: {score.reason}" for score in scores if score.reason]
    if grade.late and grade.late.days:
        remarks.append(grade.late.arithmetic)
    return Standing(grade.result.status, "", grade.points, grade.result.max_score, tuple(remarks))


def _is_sealed(exercise: Exercise, terms: Terms) -> bool:
    """Even a quiz's total would give its key away, to someone who changes one answer at a time."""
    return exercise.kind == "quiz" and not terms.full_feedback


def _as_read(exercise: Exercise, attempt: Attempt) -> list[str]:
    """The public marking never opens the key, so it cannot say anything about it."""
    if attempt.submission is None:
        return [SEALED]
    read = mark_quiz(exercise, attempt.submission, attempt.result.student, "public")
    tasks, notes = read.tasks, [note for note in read.notes if note != NOT_THE_GRADE]
    answered = f"You answered {sum(task.waiting for task in tasks)} of {len(tasks)} questions."
    unreadable = [f"{task.id}: {task.feedback}" for task in tasks if task.status == "error"]
    return [f"{answered} {SEALED}", *notes, *unreadable]


def _limited(exercise: Exercise, full: Result, submission: Submission | None) -> Result:
    result = full.without_details()
    declared = {task.id for task in exercise.tasks}
    cases: Counter[str] = Counter()
    for task in result.tasks:
        # A task that is one test has the test's name, and test_odds[0.2-0.25] holds an input and its answer.
        name, bracket, _ = task.id.partition("[")
        if bracket and task.id not in declared:
            cases[name] += 1
            task.id = f"{name}[case {cases[name]}]"
    notes = [*submission.notes, *_syntax_error(submission, result)] if submission else []
    if result.verdict == "not_graded":
        notes.append(_FAULT)
    elif result.verdict != "passed":
        notes.append(f"{LIMITED} `grader check` shows the public ones in full.")
    return replace(result, notes=notes)


def _syntax_error(submission: Submission, result: Result) -> list[str]:
    """Found here without running the file, so it cannot carry anything out."""
    try:
        if result.status == "error":
            parse(submission.source)
    except SyntaxError as error:
        return [f"Python cannot read your file. {submission.place(error.lineno or 1)}: {error.msg}"]
    return []
