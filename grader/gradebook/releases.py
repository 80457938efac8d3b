"""When answers came out: an assignment's release, and the moment from which each student could see full feedback."""

from collections.abc import Iterable
from datetime import datetime

from grader.course.times import now
from grader.gradebook.store import Store


def released_at(store: Store, assignment: str) -> datetime | None:
    with store.reading() as db:
        row = db.execute("SELECT at FROM releases WHERE assignment = ?", [assignment]).fetchone()
    return datetime.fromisoformat(row[0]) if row else None


def add_release(store: Store, assignment: str) -> None:
    with store.writing() as db:
        db.execute("INSERT OR IGNORE INTO releases VALUES (?, ?)", (assignment, now().isoformat()))


def remove_release(store: Store, assignment: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM releases WHERE assignment = ?", [assignment])


def note_disclosures(store: Store, seen: Iterable[tuple[str, str]]) -> None:
    """From now on these (student, exercise) pairs can see full feedback. Someone with no work has none to see."""
    with store.reading() as db:
        query = """SELECT 1 FROM attempts WHERE student = ?1 AND exercise = ?2 AND digest NOT NULL
                   AND NOT EXISTS (SELECT 1 FROM disclosures WHERE student = ?1 AND exercise = ?2)"""
        new = [(*pair, now().isoformat()) for pair in seen if db.execute(query, pair).fetchone()]
    if new:
        with store.writing() as db:
            db.executemany("INSERT OR IGNORE INTO disclosures VALUES (?, ?, ?)", new)


def not_disclosed_to(store: Store, exercise: str) -> list[str]:
    """The students with work on an exercise whose full feedback has never been open to them."""
    query = """SELECT id FROM students s
               WHERE NOT EXISTS (SELECT 1 FROM disclosures WHERE student = s.id AND exercise = ?1)
                 AND EXISTS (SELECT 1 FROM attempts WHERE student = s.id AND exercise = ?1)"""
    with store.reading() as db:
        return [student for (student,) in db.execute(query, [exercise])]
