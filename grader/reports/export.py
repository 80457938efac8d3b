"""Turn a folder's grades into the file that a course platform takes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.book import read_gradebook
from grader.gradebook.doubts import note_disclosures
from grader.gradebook.records import Gradebook, StudentRecord, a_few
from grader.gradebook.schedule import find_assignment
from grader.gradebook.store import Store
from grader.reports.platform_feedback import FEEDBACK_PLATFORMS, feedback_zip
from grader.reports.platform_roster import Grade, fill_roster
from grader.reports.tables import gradebook_csv, results_json
from grader.submissions.roster import Roster

PLATFORMS = ("canvas", "moodle", "blackboard", "brightspace")
FEEDBACK_FORMATS = tuple(f"{platform}-feedback" for platform in FEEDBACK_PLATFORMS)
FORMATS = ("json", "csv", *PLATFORMS, *FEEDBACK_FORMATS)


class Exported(NamedTuple):
    content: bytes
    notes: list[str]


def export(
    store: Store,
    course: Course,
    to: str,
    *,
    assignment: str | None = None,
    only: Sequence[str] = (),
    roster: Roster | None = None,
    column: str | None = None,
) -> Exported:
    """The store notes what went out, so that a score that falls later is pointed out."""
    book = read_gradebook(store, course, assignment=assignment, only=only)
    if to in FEEDBACK_FORMATS:
        return _feedback(store, book, to.removesuffix("-feedback"))
    if to in PLATFORMS:
        if not only:
            _refuse_partial_total(book, assignment or store.settings().assignment)
        exported = _filled_roster(book, roster or store.settings().class_list(), to, column, store.path)
        complete = [student for student in book.students if not student.held]
    else:
        exported = Exported(b"".join(results_json(book)) if to == "json" else gradebook_csv(book), [])
        complete = book.students
    grades = [(s.id, grade) for s in complete for grade in s.grades.values() if grade.points is not None]
    store.note_export(to, grades)
    return Exported(exported.content, [*exported.notes, *_held_back(book.students)])


def _refuse_partial_total(book: Gradebook, assignment: str | None) -> None:
    if assignment:
        wanted = find_assignment(book.course, assignment).exercises
        if lacking := [id for id in wanted if id not in book.assignments]:
            raise UserError(f"{a_few(lacking)} of {assignment} has not been graded. Grade it, or choose with --only.")
    ids = sorted({assignment.id for assignment in book.assignments.values() if assignment})
    if len(ids) > 1:
        raise UserError(f"These grades are for {' and '.join(ids)}. Say which to export with --assignment.")


def _filled_roster(
    book: Gradebook, roster: Roster | None, platform: str, column: str | None, database: Path
) -> Exported:
    if roster is None:
        raise UserError(
            f"There is no roster to fill in. Download the grade sheet from {platform.title()}, "
            "and name it with --roster."
        )
    grades = {s.id: Grade(s.points, s.max_points, s.excused, s.name) for s in book.students}
    names = [
        *{assignment.id for assignment in book.assignments.values() if assignment},
        database.resolve().parent.name,
    ]
    if len(book.exercises) == 1:
        names += [book.exercises[0].title, book.exercises[0].id]
    filled = fill_roster(roster, platform, grades, title=book.title, column=column, also_called=names)
    return Exported(filled.text.encode(), [f"Filled in the column {filled.column!r}.", *filled.notes])


def _feedback(store: Store, book: Gradebook, platform: str) -> Exported:
    from grader.reports.pages.student import feedback_page

    names = store.feedback_names()
    pages = ((names[s.id], feedback_page(s, book)) for s in book.students if names[s.id] and not s.held)
    nameless = [s.label for s in book.students if not (names[s.id] or s.held or s.handed_in_nothing)]
    notes = [f"The download has no number for {a_few(nameless)}. Hand out their pages from feedback/."]
    content = feedback_zip(platform, pages)
    note_disclosures(store, ((s.id, id) for s in book.students if names[s.id] and not s.held for id in s.grades))
    return Exported(content, [*(notes if nameless else []), *_held_back(book.students)])


def _held_back(students: list[StudentRecord]) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for student in students:
        if student.held:
            reason = next(grade.held for grade in student.grades.values() if grade.held)
            reasons.setdefault(reason, []).append(student.label)
    return [f"{len(labels)} held back ({reason}): {a_few(labels)}." for reason, labels in reasons.items()]
