"""Turn a folder's grades into the file that a course platform takes."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.book import read_gradebook
from grader.gradebook.records import Gradebook, StudentRecord
from grader.gradebook.releases import note_disclosures
from grader.gradebook.schedule import find_assignment
from grader.gradebook.store import Store
from grader.gradebook.worksheets import is_of_other_work
from grader.platforms import PLATFORMS
from grader.reports.platform_roster import SheetColumn, SheetGrade, fill_roster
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
    if to not in PLATFORMS:
        _note_export(store, to, book.students)
        return Exported(
            b"".join(results_json(book)) if to == "json" else gradebook_csv(book), _held_back(book.students)
        )
    named = assignment or (None if course.categories else store.settings().assignment)
    if only or len({one.id for one in book.assignments.values() if one}) < 2:
        sole = None if column else next((one.id for one in book.assignments.values() if one), None)
        if (whole := named or sole) and not only:
            _refuse_partial_total(book, whole)
        return _upload(store, [book], roster, to, column, [])
    if column or PLATFORMS[to].is_per_assignment:
        ids = sorted({one.id for one in book.assignments.values() if one})
        why = "--column is" if column else f"{to.title()}'s worksheet is"
        raise UserError(f"These grades are for {' and '.join(ids)}, and {why} for one. Say which with --assignment.")
    parts, notes = _by_assignment(book)
    return _upload(store, parts, roster, to, None, notes)


def _note_export(store: Store, to: str, students: Iterable[StudentRecord]) -> None:
    store.note_export(to, [(s.id, grade) for s in students for grade in s.grades.values()])


def _refuse_partial_total(book: Gradebook, assignment: str) -> None:
    wanted = find_assignment(book.course, assignment).exercises
    if lacking := [id for id in wanted if id not in book.assignments]:
        advice = f"Grade it, with --assignment {assignment} if nobody handed it in, or choose with --only."
        raise UserError(f"{a_few(lacking)} of {assignment} has not been graded. {advice}")


def _by_assignment(book: Gradebook) -> tuple[list[Gradebook], list[str]]:
    """A book for each assignment that is ready to go out, and notes on the rest."""
    parts, notes, idle = [], [], []
    for one in book.course.assignments:
        ids = [id for id in one.exercises if id in book.assignments]
        students = [replace(s, grades={id: s.grades[id] for id in ids}) for s in book.students]
        if not any(grade.attempt or grade.points for s in students for grade in s.grades.values()):
            idle.append(one.id)
        elif lacking := [id for id in one.exercises if id not in ids]:
            notes.append(f"{one.id} is left out, as {a_few(lacking)} has not been graded. Grade it with --assignment.")
        else:
            exercises, rules = list(map(book.course.exercise, ids)), dict.fromkeys(ids, book.assignments[ids[0]])
            parts.append(replace(book, title=one.title, exercises=exercises, assignments=rules, students=students))
    if idle:
        notes.append(f"Nobody's work is here, so these are left out: {a_few(idle)}.")
    if loose := [id for id, assignment in book.assignments.items() if assignment is None]:
        notes.append(f"In no assignment, so left out: {a_few(loose)}.")
    if not parts:
        raise UserError(" ".join(["There is no assignment to export.", *notes]))
    return parts, notes


def _upload(
    store: Store, parts: list[Gradebook], roster: Roster | None, platform: str, column: str | None, notes: list[str]
) -> Exported:
    """A column for each of `parts`."""
    class_list = store.settings().class_list()
    roster = roster.following(class_list) if roster else class_list
    if roster is None:
        raise UserError(
            f"There is no roster to fill in. Download the grade sheet from {platform.title()}, "
            "and name it with --roster."
        )
    if any(is_of_other_work(store, roster, part) for part in parts):
        raise UserError(f"{roster.name} is the worksheet of another assignment. Give this one's as --roster.")
    folder = [] if notes or len(parts) > 1 else [store.path.resolve().parent.name]
    filled = fill_roster(roster, platform, [_column(part, folder) for part in parts], column)
    notes = [*filled.notes, *notes]
    if lacking := [repr(part.title) for part, header in zip(parts, filled.columns, strict=True) if not header]:
        advice = "Give an assignment its column's name as `title`, or export it alone with --assignment and --column."
        notes.append(f"{roster.name} has no column named {a_few(lacking)}. {advice}")
    for part in parts:
        notes += [note if len(parts) == 1 else f"{part.title}: {note}" for note in _left_out(part.students)]
    if not any(filled.students):
        raise UserError(f"No row of {roster.name} could be filled in, so nothing was exported. {' '.join(notes)}")
    sent = list(zip(parts, filled.columns, filled.students, strict=True))
    _note_export(store, platform, (student for part, _, ids in sent for student in part.students if student.id in ids))
    headers = [repr(header) for _, header, ids in sent if ids]
    done = f"Filled in the column{'s' * (len(headers) > 1)} {', '.join(headers)}."
    return Exported(filled.text.encode(), [done, *notes])


def _column(book: Gradebook, also_called: list[str]) -> SheetColumn:
    titles = [book.title, *{assignment.id for assignment in book.assignments.values() if assignment}, *also_called]
    if len(book.exercises) == 1:
        titles += [book.exercises[0].title, book.exercises[0].id]
    grades = {s.id: SheetGrade(s.points if s.counted else None, s.max_points, s.excused, s.name) for s in book.students}
    return SheetColumn(titles, grades)


def _left_out(students: list[StudentRecord]) -> list[str]:
    early = [student.label for student in students if not (student.counted or student.excused)]
    return _held_back(students) + [f"{len(early)} not due yet, with nothing handed in: {a_few(early)}."] * bool(early)


def _feedback(store: Store, book: Gradebook, platform: str) -> Exported:
    from grader.reports.pages.student import feedback_page

    site, roster = PLATFORMS[platform], store.settings().class_list()
    if roster and is_of_other_work(store, roster, book):
        advice = "Grade this one's download again, with its worksheet, and then export."
        raise UserError(f"The pages would bear the numbers in {roster.name}, which is another assignment's. {advice}")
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
