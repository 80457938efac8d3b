"""Keep students' records between readings of the class, and tell whose must be read again."""

from datetime import datetime

from grader.gradebook.records import StudentRecord
from grader.gradebook.schedule import MINUTE
from grader.gradebook.store import Store

# Tables that only grow, each with the students that its rows after a given one concern.
_OWN_ROWS = {
    "attempts": "SELECT student FROM attempts WHERE id > ?1",
    "gradings": "SELECT student FROM gradings g JOIN attempts a ON a.id = attempt WHERE g.id > ?1",
    "disclosures": "SELECT student FROM disclosures WHERE rowid > ?1",
    # An extension also moves the date of the work that its student handed in for a team.
    "overrides": """SELECT student FROM overrides WHERE id > ?1 UNION SELECT student FROM attempts
                    WHERE sent_by != '' AND sent_by IN (SELECT student FROM overrides WHERE id > ?1)""",
}
_SHARED_ROWS = "SELECT (SELECT max(id) FROM credits), (SELECT max(at) FROM exports)"


class ChangedStudents:
    def __init__(self) -> None:
        self._last_rows: dict[str, int] = {}

    def since_last_time(self, store: Store) -> set[str]:
        """Those whose own rows have been added to. The first time, nobody."""
        changed = set()
        with store.reading() as db:
            for table, query in _OWN_ROWS.items():
                if table in self._last_rows:
                    changed |= {student for (student,) in db.execute(query, [self._last_rows[table]])}
                self._last_rows[table] = db.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0
        return changed


class RecordCache:
    def __init__(self) -> None:
        self.records: dict[str, StudentRecord] = {}
        self._shared: object = None
        self._changed = ChangedStudents()

    def forget_changed(self, store: Store, shared: object, now: datetime) -> None:
        """`shared` is all else that every record was worked out from. Call this before each reading."""
        with store.reading() as db:
            shared = shared, db.execute(_SHARED_ROWS).fetchone()
            if shared != self._shared:
                self.records.clear()
            for student in self._changed.since_last_time(store):
                self.records.pop(student, None)
        self._shared = shared
        self.records = {id: record for id, record in self.records.items() if not _has_come_due(record, now)}


def _has_come_due(record: StudentRecord, now: datetime) -> bool:
    return any(not grade.counts and grade.due and grade.due + MINUTE <= now for grade in record.grades.values())
