"""One student's pages: their feedback, and the full record for a dispute."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from grader.course.model import Course
from grader.gradebook.records import AssignmentScore, Grade, Gradebook, StudentRecord, TermStanding, show_time
from grader.reports.pages.answer import answers_html
from grader.reports.pages.environment import BREAK, points, render, render_shared
from grader.reports.pages.listing import code_html
from grader.reports.pages.result import result_html
from grader.words import plural

_LONGEST_CODE = 40_000  # characters in feedback; the record has it all
_HELD = "This grade is not final yet: it waits for your instructor."


class Event(NamedTuple):
    at: datetime
    what: str
    detail: str = ""


def feedback_page(student: StudentRecord, book: Gradebook, body: Markup | None = None) -> str:
    """`body` is the student's `feedback`, for a caller that already has it."""
    body = body or feedback(student, book)
    return _page(f"Feedback for {student.label}", _heading(student, book, "Feedback") + body)


def dispute_page(student: StudentRecord, book: Gradebook) -> str:
    return _page(f"Record of {student.label}", dispute_html(student, book))


def _page(title: str, body: Markup) -> str:
    return render("student_page.html", title=title, body=body)


def _heading(student: StudentRecord, book: Gradebook, kind: str) -> Markup:
    return render("student_heading.html", student=student, book=book, kind=kind)


def feedback(student: StudentRecord, book: Gradebook) -> Markup:
    """Each exercise's result, and the code that earned it."""
    pieces: list[str] = []
    for grade in student.grades.values():
        result = replace(grade.result, notes=[_HELD, *grade.result.notes]) if grade.held else grade.result
        answers = answers_html(book.course.exercise(grade.exercise), grade.attempt)
        work = grade.attempt.submission if grade.attempt else None
        pieces.append(result_html(result, book.course, answers=answers, work=work))
        if grade.attempt and grade.attempt.submission:
            code = code_html(grade.attempt.submission, _LONGEST_CODE)
            pieces.append(f"<details class=code><summary>The file that was graded</summary>{code}</details>")
    return Markup(BREAK.join(pieces))


def term_html(course: Course, student: StudentRecord, standing: TermStanding | None = None) -> Markup:
    """`standing` is in place of the student's own, where some marks are still kept from them."""
    standing = standing or student.standing
    notes = {score.id: list(_score_notes(course, student, score)) for score in standing.scores}
    return render("term.html", standing=standing, notes=notes, slip_days=course.late.slip_days if course.late else 0)


def _score_notes(course: Course, student: StudentRecord, score: AssignmentScore) -> Iterator[str]:
    if score.slip_days:
        yield f"{plural(score.slip_days, 'slip day')} used"
    for grade in (student.grades[id] for id in score.exercises if score.points is not None):
        facts = ["excused" if grade.excused else f"{points(grade.points)} / {points(grade.result.max_score)}"]
        if grade.late and grade.late.percent and not grade.excused:
            facts.append(f"{points(grade.result.score)} less {grade.late.percent:g}% for lateness")
        elif not (grade.attempt or grade.excused or grade.points):
            facts.append("not handed in")
        if len(score.exercises) > 1:
            yield f"{course.exercise(grade.exercise).title}: {', '.join(facts)}"
        else:
            yield from facts[1:]


def dispute_html(student: StudentRecord, book: Gradebook) -> Markup:
    """For the instructor: it holds the hidden checks' inputs, and the reasons for overrides."""
    pieces = [_heading(student, book, "Record of grading")]
    if book.course.categories or len({one.id for one in book.assignments.values() if one}) > 1:
        pieces.append(term_html(book.course, student))
    for exercise in book.exercises:
        grade = student.grades[exercise.id]
        tasks = grade.attempt.result.tasks if grade.attempt else []
        checks = [
            render_shared("checks.html", task=replace(t, pictures=[]), typed=exercise.has_answer_sheet) for t in tasks
        ]
        history = [(show_time(at), what, detail) for at, what, detail in _history(student, grade)]
        grading = grade.attempt.gradings[-1] if grade.attempt and grade.attempt.gradings else None
        pieces.append(
            render(
                "dispute.html",
                exercise=exercise,
                grade=grade,
                attempt=grade.attempt,
                grading=grading,
                packages=", ".join(map(" ".join, grading.packages.items())) if grading else "",
                checks=Markup("".join(checks)),
                history=history,
                time=show_time,
            )
        )
    return Markup("".join(pieces))


def _history(student: StudentRecord, grade: Grade) -> list[Event]:
    events = []
    for number, attempt in enumerate(grade.attempts, 1):
        counts = " (the one that counts)" if attempt is grade.attempt and len(grade.attempts) > 1 else ""
        detail = attempt.problem or (attempt.late.label if attempt.late else "")
        what = f"Attempt {number} stored{counts}" if attempt.digest or attempt.problem else "Earlier work withdrawn"
        events.append(Event(attempt.received, what, detail))
        for credit in attempt.credits:
            what = f"Attempt {number}, by {credit.by}: {credit.describe()}"
            events.append(Event(max(credit.at, attempt.received), what, credit.comment))
        for earlier, grading in enumerate(attempt.gradings):
            score = f"{points(grading.score)} / {points(grading.max_score)}"
            what = f"Attempt {number} {'regraded' if earlier else 'graded'}: {score}"
            events.append(Event(grading.at, what, f"suite {grading.fingerprint[:12]}"))
    for override in student.overrides:
        if override.exercise == grade.exercise:
            by = f" by {override.by}" if override.by else ""
            events.append(Event(override.at, f"Override{by}: {override.describe()}", override.reason))
    if export := grade.exported:
        events.append(Event(export.at, f"Exported to {export.to}: {points(export.points)}"))
    return sorted(events, key=lambda event: event.at)
