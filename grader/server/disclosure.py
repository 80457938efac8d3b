"""What a student is told about their own work. Nothing reaches a student's page but through here."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.gradebook.integrity import INTEGRITY_FLAGS
from grader.gradebook.records import Attempt, Grade, Gradebook, Hold, Lateness, TermStanding
from grader.gradebook.standing import term_standing
from grader.quizzes.marking import how_it_was_read
from grader.result import Result
from grader.server.timetable import Terms
from grader.study.debrief import has_debrief
from grader.submissions.submission import Submission

LIMITED = "Until the assignment closes, the hidden checks show each task's status, but no inputs or values."
SEALED = "Marks and explanations appear when the quiz closes."
PENDING = "It is safely stored, and waits to be graded."
_FAULT = "Not graded, through no fault of yours. Your work is stored, and your instructor can see the cause."


class AttemptView(NamedTuple):
    """One attempt. There is a `result`, or else `remarks` say why not."""

    number: int
    at: datetime
    submission: Submission | None
    result: Result | None
    remarks: list[str]
    is_pending: bool
    counts: bool
    late: Lateness | None  # None if it was on time
    sent_by: str  # the id of the teammate who handed it in

    @property
    def points(self) -> float | None:
        """After the late penalty."""
        score = self.result.score if self.result else None
        return self.late.applied_to(score) if self.late and score is not None else score


class GradeView(NamedTuple):
    """One student's grade on one exercise."""

    status: str  # a key of STATUS_WORDS
    words: str  # in place of that key's own
    points: float | None = None
    max_points: float | None = None
    remarks: tuple[str, ...] = ()


def show_attempt(exercise: Exercise, grade: Grade, attempt: Attempt, terms: Terms) -> AttemptView:
    is_pending = attempt.is_pending
    is_sealed = _is_sealed(exercise, attempt.result, terms)
    counts = attempt is grade.attempt and not is_sealed  # which of a quiz's is best would tell right from wrong
    result: Result | None = grade.result if counts else attempt.result
    remarks = []
    if is_sealed:
        result, remarks, is_pending = None, _as_read(exercise, attempt), False
        if attempt is grade.attempt and (held := _held_note(grade)):
            remarks.append(held)
    elif is_pending:
        result, remarks = None, [PENDING]
    elif result and not terms.full_feedback:
        result = _limited(exercise, result, attempt.submission, _held_note(grade) if counts else "")
    elif result and exercise.has_answer_sheet:
        # The engine's words for a blank answer say where to type one, and it is too late for that.
        tasks = [replace(task, feedback="") if task.status == "not_started" else task for task in result.tasks]
        result = replace(result, tasks=tasks)
    number = [other.id for other in grade.attempts].index(attempt.id) + 1
    at = attempt.time or attempt.handed_in or attempt.received
    late = attempt.late if attempt.late and attempt.late.label else None
    is_settled = not any(other.is_pending for other in grade.attempts)
    return AttemptView(
        number, at, attempt.submission, result, remarks, is_pending, counts and is_settled, late, attempt.sent_by
    )


def to_debrief(exercise: Exercise, shown: AttemptView, terms: Terms) -> Submission | None:
    """The work, if its debrief may be shown. That holds a model answer, so it waits for full feedback."""
    is_due = terms.full_feedback and shown.result and has_debrief(exercise, shown.result)
    return shown.submission if is_due else None


def standing(exercise: Exercise, grade: Grade | None, terms: Terms) -> GradeView:
    if grade and grade.excused:
        return GradeView("excused", "")
    scores = [override for override in grade.overrides if override.kind == "score"] if grade else []
    if grade is None or not (grade.attempt or scores):
        return GradeView("not_started", "Not handed in")
    held = _held_note(grade)
    if _is_sealed(exercise, grade.result, terms):
        return GradeView("waiting", "Handed in", remarks=(SEALED, held) if held else (SEALED,))
    if held:
        return GradeView("waiting", "Waits for your instructor", remarks=(held,))
    if grade.attempt and grade.attempt.is_pending:
        return GradeView("waiting", "Being graded")
    if grade.held:
        return GradeView("not_graded", "Not graded yet") if grade.held == Hold.NOT_GRADED else GradeView("waiting", "")
    remarks = [f"The teaching staff set a score: {score.reason}" for score in scores if score.reason and not score.mark]
    if grade.late and grade.late.days:
        remarks.append(grade.late.arithmetic)
    if grade.why_this_attempt:
        remarks.append(grade.why_this_attempt)
    return GradeView(grade.result.status, "", grade.points, grade.result.max_score, tuple(remarks))


def show_term(book: Gradebook, terms: Mapping[str, Terms]) -> TermStanding:
    """Of the book's one student. A sealed quiz is left out whole, or the total would give its marks away."""
    [student] = book.students
    sealed = {
        id
        for id, grade in student.grades.items()
        if (grade.attempt or grade.points) and _is_sealed(book.course.exercise(id), grade.result, terms[id])
    }
    return term_standing(book.course, book.assignments, student.grades, student.standing.slip_days_left, sealed)


def _held_note(grade: Grade) -> str:
    return (
        f"This work counts once your instructor accepts it, as {grade.why_held}."
        if grade.held in INTEGRITY_FLAGS
        else ""
    )


def _is_sealed(exercise: Exercise, result: Result, terms: Terms) -> bool:
    return not terms.full_feedback and result.while_open(exercise.runs_code, ()) is None


def _as_read(exercise: Exercise, attempt: Attempt) -> list[str]:
    if attempt.submission is None:
        return [SEALED]
    answered, *notes = how_it_was_read(exercise, attempt.submission, attempt.result.student)
    return [f"{answered} {SEALED}", *notes]


def _limited(exercise: Exercise, full: Result, submission: Submission | None, held: str) -> Result:
    result = full.while_open(exercise.runs_code, exercise.declared_tasks)
    assert result
    notes = list(submission.notes) if submission else []
    if result.verdict == "not_graded":
        notes.append(held or _FAULT)
    elif result.verdict != "passed" and exercise.hidden_tests:
        notes.append(f"{LIMITED} `grader check` shows the public ones in full.")
    return replace(result, notes=notes)
