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


def adopt_roster(store: Store, roster: Roster) -> list[str]:
    """Make this the class list. Returns notes for the instructor."""
    with store.writing():
        store.remember(roster_name=storable(roster.name), roster=roster.content, earlier_ids=roster.earlier_ids)
        for student in roster.students:
            store.enrol(student.id, student.name)
        left = store.keep_only(student.id for student in roster.students)
    return [f"Not on this roster, so left out, though grades.db keeps their work: {a_few(left)}."] if left else []
