"""The steps with which both `grade` and `serve` open an output folder."""

from pathlib import Path

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.database import FILE_NAME
from grader.gradebook.intake import storable
from grader.gradebook.store import Store
from grader.submissions.roster import Roster
from grader.words import a_few

_OUTPUTS = ("results.json", "gradebook.csv", "report.html", "feedback", "disputes")


def refuse_to_overwrite(out: Path, *more_outputs: str) -> None:
    """In a folder with no grades.db, files with our names are somebody's own."""
    theirs = [name for name in (*_OUTPUTS, *more_outputs) if (out / name).exists()]
    if theirs and not (out / FILE_NAME).exists():
        raise UserError(f"{out / theirs[0]} is in the way, and would be overwritten. Move it, or choose another --out.")


def refuse_without_solutions(course: Course) -> None:
    if course.exercises[0].suite != "hidden":
        raise UserError(
            f"{course.root} has no solutions/ folder, so it cannot give grades. Name the full course with --course."
        )


def refuse_new_ids(store: Store, roster: Roster) -> None:
    """Under a new id, a student would have zeros in place of their stored work and marks."""
    if not (earlier := store.settings().class_list()):
        return
    on_record, listed = store.students_on_record(), {student.id for student in roster.students}
    known = {student.id for student in earlier.students} | on_record
    pairs = [
        (new, old) for new, old in roster.namesakes(earlier) if new.id not in known and old.id in on_record - listed
    ]
    if pairs:
        moved = a_few([f"{new.name or new.id} ({old.id} here, {new.id} there)" for new, old in pairs], 3)
        mend = "e-mail addresses" if roster.platform.is_per_assignment else "ids"
        raise UserError(
            f"{roster.name} gives new ids to students whose work is stored under others: {moved}. "
            f"Give them the {mend} that they had in {earlier.name}, or choose another --out. "
            "If they are different people, list both for one run."
        )


def adopt_roster(store: Store, roster: Roster) -> list[str]:
    """Make this the class list. Returns notes for the instructor."""
    with store.writing():
        store.remember(roster_name=storable(roster.name), roster=roster.content, earlier_ids=roster.earlier_ids)
        for student in roster.students:
            store.enrol(student.id, student.name)
        left = store.keep_only(student.id for student in roster.students)
    return [f"Not on this roster, so left out, though grades.db keeps their work: {a_few(left)}."] if left else []
