"""Turn a folder's grades into the file that a course platform takes."""

import io
import zipfile
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.book import read_gradebook
from grader.gradebook.records import Gradebook, StudentRecord
from grader.gradebook.releases import note_disclosures
from grader.gradebook.schedule import find_assignment
from grader.gradebook.store import Store
from grader.platforms import PLATFORMS
from grader.reports.platform_roster import Filled, SheetGrade, fill_roster
from grader.reports.tables import gradebook_csv, results_json
from grader.submissions.roster import Roster
from grader.words import a_few

FEEDBACK_FORMATS = tuple(f"{name}-feedback" for name, platform in PLATFORMS.items() if platform.takes_feedback)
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
        filled = _filled_roster(store, book, roster, to, column)
        exported = Exported(filled.text.encode(), [f"Filled in the column {filled.column!r}.", *filled.notes])
        complete = [student for student in book.students if student.id in filled.students]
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


def _filled_roster(store: Store, book: Gradebook, roster: Roster | None, platform: str, column: str | None) -> Filled:
    class_list = store.settings().class_list()
    roster = roster.following(class_list) if roster else class_list
    if roster is None:
        raise UserError(
            f"There is no roster to fill in. Download the grade sheet from {platform.title()}, "
            "and name it with --roster."
        )
    grades = {s.id: SheetGrade(s.points if s.counted else None, s.max_points, s.excused, s.name) for s in book.students}
    names = [
        *{assignment.id for assignment in book.assignments.values() if assignment},
        store.path.resolve().parent.name,
    ]
    if len(book.exercises) == 1:
        names += [book.exercises[0].title, book.exercises[0].id]
    filled = fill_roster(roster, platform, grades, title=book.title, column=column, also_called=names)
    if not filled.students:
        why = " ".join([*filled.notes, *_held_back(book.students)])
        raise UserError(f"No row of {roster.name} could be filled in, so nothing was exported. {why}")
    return filled


def _feedback(store: Store, book: Gradebook, platform: str) -> Exported:
    from grader.reports.pages.student import feedback_page

    site, roster = PLATFORMS[platform], store.settings().class_list()
    rows = {student.id: row for student, row in roster.rows.items()} if roster and roster.platform is site else {}
    names = store.feedback_names()
    readers: dict[str, list[StudentRecord]] = {}
    for student in book.students:
        if site.delivers(names[student.id], rows.get(student.id)):
            readers.setdefault(names[student.id], []).append(student)
    sent: set[str] = set()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, team in readers.items():
            # A team shares one page, so it must hold nothing that is one member's own, such as an override.
            pages = {feedback_page(replace(s, id="Your team", name="") if len(team) > 1 else s, book) for s in team}
            if len(pages) == 1 and not any(student.held for student in team):
                archive.writestr(name, pages.pop())
                sent.update(student.id for student in team)
    left = [s.label for s in book.students if not (s.id in sent or s.held or s.handed_in_nothing)]
    notes = [
        f"No download from {platform.title()} gives a number of their own to {a_few(left)}. "
        "Grade one again with its roster, or hand out their pages from feedback/."
    ] * bool(left) + _held_back(book.students)
    if not sent:
        raise UserError(" ".join(["There is no page to send.", *notes]))
    note_disclosures(store, ((s.id, id) for s in book.students if s.id in sent for id in s.grades))
    return Exported(packed.getvalue(), notes)


def _held_back(students: list[StudentRecord]) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for student in students:
        if student.held:
            reason = next(grade.why_held for grade in student.grades.values() if grade.held)
            reasons.setdefault(reason, []).append(student.label)
    return [f"{len(labels)} held back ({reason}): {a_few(labels)}." for reason, labels in reasons.items()]
