"""What is written to grades.db, and the small questions asked of it. `book.py` reads it whole."""

import functools
import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from grader.course.times import now
from grader.gradebook.database import Database
from grader.gradebook.records import Grade, Override
from grader.result import Result
from grader.submissions.roster import Roster, parse_roster
from grader.submissions.submission import Submission

SERVER = "server"  # the origin of an attempt that came through the class server


class Settings(Struct):
    """What a folder remembers, so that `override` and `export` need only its name."""

    course: str = ""  # its folder; "" for the bundled one, which moves with each installation
    assignment: str | None = None
    roster_name: str = ""
    roster: bytes = b""
    earlier_ids: dict[str, str] = {}  # by the roster's id, for students whom an earlier roster numbered otherwise
    participants: dict[str, list[str]] = {}  # by exercise: a few numbers from each Moodle worksheet that came with it
    platform: str | None = None  # of the latest download
    unmatched: list[tuple[str, str]] = []  # (path, reason), in the latest download
    unrecognised: dict[str, str] = {}  # by student: what they sent, if none of it is for the exercises graded
    shown_up_to: int = 0  # the last grading that a finished run has reported

    def class_list(self) -> Roster | None:
        return _class_list(self.roster, self.roster_name, tuple(self.earlier_ids.items())) if self.roster else None


@functools.lru_cache(2)
def _class_list(content: bytes, name: str, earlier_ids: tuple[tuple[str, str], ...]) -> Roster:
    """Parsed once, as each student's page needs their own row."""
    return parse_roster(content, name).with_ids(dict(earlier_ids))


class Arrival(NamedTuple):
    """What makes one attempt differ from another."""

    digest: str | None
    problem: str = ""
    handed_in: str | None = None
    marked_late: bool = False


class Ungraded(NamedTuple):
    attempt: int
    student: str
    exercise: str
    digest: str
    fingerprint: str
    own_data: str = ""  # sums up the course's files that this submission uses and the suite does not


class Store(Database):
    def settings(self) -> Settings:
        with self.reading() as db:
            row = db.execute("SELECT value FROM settings").fetchone()
        return msgpack.decode(row[0], type=Settings) if row else Settings()

    def remember(self, **changes: object) -> None:
        with self.writing() as db:
            settings = replace(self.settings(), **changes)
            db.execute("REPLACE INTO settings VALUES (1, ?)", [msgpack.encode(settings)])

    def enrol(self, student: str, name: str = "", feedback_name: str = "") -> None:
        with self.writing() as db:
            db.execute(
                """INSERT INTO students VALUES (:id, :name, :feedback, 1) ON CONFLICT (id) DO UPDATE
                   SET enrolled = 1, name = coalesce(nullif(:name, ''), name),
                       feedback_name = coalesce(nullif(:feedback, ''), feedback_name)""",
                {"id": student, "name": name, "feedback": feedback_name},
            )

    def keep_only(self, students: Iterable[str]) -> list[str]:
        """Leave everyone else out of the gradebook. Returns those of them who have work or overrides."""
        with self.writing() as db:
            leaving = sorted(self.feedback_names().keys() - set(students))
            db.executemany("UPDATE students SET enrolled = 0 WHERE id = ?", [(id,) for id in leaving])
            return sorted(self.students_on_record().intersection(leaving))

    def students_on_record(self) -> set[str]:
        """Those with work or overrides, enrolled or not."""
        with self.reading() as db:
            return {id for (id,) in db.execute("SELECT student FROM attempts UNION SELECT student FROM overrides")}

    def feedback_names(self) -> dict[str, str]:
        with self.reading() as db:
            return dict(db.execute("SELECT id, feedback_name FROM students WHERE enrolled"))

    def names(self, student: str | None = None) -> dict[str, str]:
        """Of everyone who is enrolled, or of that one student."""
        whose, arguments = ("", []) if student is None else ("AND id = ?", [student])
        with self.reading() as db:
            return dict(db.execute(f"SELECT id, name FROM students WHERE enrolled {whose} ORDER BY id", arguments))

    def blanks(self) -> dict[str, Result]:
        """For each exercise, the Result of handing nothing in."""
        with self.reading() as db:
            rows = db.execute("SELECT exercise, blank FROM current_suites NATURAL JOIN suites")
            return {exercise: msgpack.decode(blank, type=Result) for exercise, blank in rows}

    def packages(self, exercise: str, fingerprint: str) -> dict[str, str]:
        query = "SELECT packages FROM suites WHERE exercise = ? AND fingerprint = ?"
        with self.reading() as db:
            return msgpack.decode(db.execute(query, (exercise, fingerprint)).fetchone()[0])

    def fingerprints(self) -> dict[str, str]:
        """The current version of each exercise that is graded here."""
        with self.reading() as db:
            return dict(db.execute("SELECT exercise, fingerprint FROM current_suites"))

    def set_suite(self, exercise: str, fingerprint: str, packages: dict[str, str], blank: Result) -> None:
        """From now on, work that another version graded waits to be graded again."""
        with self.writing() as db:
            row = exercise, fingerprint, msgpack.encode(packages), msgpack.encode(blank)
            db.execute("REPLACE INTO suites VALUES (?, ?, ?, ?)", row)
            db.execute("REPLACE INTO current_suites VALUES (?, ?)", (exercise, fingerprint))

    def drop_suite(self, exercise: str) -> None:
        """Take an exercise out of the totals. Its attempts and overrides return if it is graded again."""
        with self.writing() as db:
            db.execute("DELETE FROM current_suites WHERE exercise = ?", [exercise])

    def is_served(self) -> bool:
        with self.reading() as db:
            return bool(db.execute("SELECT 1 FROM tokens").fetchone())

    def senders(self, exercise: str) -> dict[str, str]:
        """Each student with work on an exercise, readable or not, that is not withdrawn; and its latest origin."""
        query = """SELECT student, origin FROM attempts
                   WHERE id IN (SELECT max(id) FROM attempts WHERE exercise = ? GROUP BY student)
                     AND (digest NOT NULL OR problem != '')"""
        with self.reading() as db:
            return dict(db.execute(query, [exercise]))

    def is_handed_in(self, exercise: str) -> bool:
        """By anyone in the class. It stops at the first."""
        query = """SELECT 1 FROM attempts a JOIN students s ON s.id = student AND enrolled
                   WHERE exercise = ?1 AND (digest NOT NULL OR problem != '')
                     AND a.id = (SELECT max(id) FROM attempts WHERE exercise = ?1 AND student = a.student)"""
        with self.reading() as db:
            return bool(db.execute(f"{query} LIMIT 1", [exercise]).fetchone())

    def authors(self, exercise: str) -> set[str]:
        """Those of `senders` whose work could be read."""
        query = "SELECT student FROM attempts WHERE exercise = ? AND digest NOT NULL"
        with self.reading() as db:
            return {student for (student,) in db.execute(query, [exercise])} & self.senders(exercise).keys()

    def author_of(self, attempt: int) -> str | None:
        with self.reading() as db:
            row = db.execute("SELECT student FROM attempts WHERE id = ?", [attempt]).fetchone()
        return row[0] if row else None

    def save_submission(self, submission: Submission) -> str:
        digest = submission.digest()
        with self.writing() as db:
            if db.execute("SELECT 1 FROM submissions WHERE digest = ?", [digest]).fetchone():
                return digest
            modules, data_files = {}, {}
            for path, content in submission.helpers.items():
                if path.endswith(".py"):
                    modules[path] = content
                else:
                    data_files[path] = hashlib.sha256(content).hexdigest()
                    db.execute("INSERT OR IGNORE INTO data_files VALUES (?, ?)", (data_files[path], content))
            code = msgpack.encode(replace(submission, helpers=modules))
            db.execute("INSERT INTO submissions VALUES (?, ?, ?)", (digest, code, msgpack.encode(data_files)))
        return digest

    def code(self, digest: str) -> Submission:
        """Without its data files."""
        with self.reading() as db:
            [[code]] = db.execute("SELECT code FROM submissions WHERE digest = ?", [digest])
        return msgpack.decode(code, type=Submission)

    def submission(self, digest: str) -> Submission:
        with self.reading() as db:
            [[code, files]] = db.execute("SELECT code, data_files FROM submissions WHERE digest = ?", [digest])
            submission = msgpack.decode(code, type=Submission)
            for path, key in msgpack.decode(files).items():
                [[content]] = db.execute("SELECT content FROM data_files WHERE digest = ?", [key])
                submission.helpers[path] = content
        return submission

    def add_attempt(
        self, student: str, exercise: str, arrival: Arrival, origin: str, team: str = "", sent_by: str = ""
    ) -> int:
        with self.writing() as db:
            row = student, exercise, *arrival, origin, now().isoformat(), team, "" if sent_by == student else sent_by
            return db.execute("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0

    def receive(
        self,
        student: str,
        exercise: str,
        submission: Submission,
        at: datetime,
        team: str = "",
        teammates: Iterable[str] = (),
    ) -> Ungraded:
        """Keep an attempt that reached the class server `at`. It is on disk when this returns.

        To limit attempts without a race, count `arrivals` and call this in one `writing()` block.
        """
        with self.writing():
            digest = self.save_submission(submission)
            arrival = Arrival(digest, "", at.isoformat())
            attempt = self.add_attempt(student, exercise, arrival, SERVER, team)
            for teammate in teammates:
                self.add_attempt(teammate, exercise, arrival, SERVER, team, sent_by=student)
            return Ungraded(attempt, student, exercise, digest, self.fingerprints()[exercise])

    def teammates_copies(self, work: Ungraded) -> list[Ungraded]:
        """Of an attempt that `receive` kept, those that have no result yet."""
        query = """SELECT id, student FROM attempts a WHERE sent_by = ? AND exercise = ? AND digest = ?
                   AND sent_by != '' AND NOT EXISTS (SELECT 1 FROM gradings WHERE attempt = a.id)"""
        with self.reading() as db:
            rows = db.execute(query, (work.student, work.exercise, work.digest))
            return [work._replace(attempt=id, student=student) for id, student in rows]

    def exercises_begun(self) -> dict[str, int]:
        """For each student who has handed anything in, on how many exercises."""
        with self.reading() as db:
            return dict(db.execute("SELECT student, count(DISTINCT exercise) FROM attempts GROUP BY student"))

    def arrivals(self, student: str, exercise: str) -> list[tuple[Arrival, str]]:
        """Each attempt with its origin, in the order of storing."""
        with self.reading() as db:
            rows = db.execute(
                """SELECT digest, problem, handed_in, marked_late, origin FROM attempts
                   WHERE student = ? AND exercise = ? ORDER BY id""",
                (student, exercise),
            )
            return [(Arrival(*row[:-1]), row[-1]) for row in rows]

    def reuse_keys(self, exercise: str, fingerprint: str) -> list[tuple[Ungraded, str | None]]:
        """Each readable attempt, with the key of its last result: None if it has none, or a fault of the grader's."""
        with self.reading() as db:
            rows = db.execute(
                """SELECT a.id, a.student, a.digest, r.reuse_key FROM attempts a
                   JOIN students s ON s.id = a.student AND s.enrolled
                   LEFT JOIN gradings g ON g.id = (SELECT max(id) FROM gradings WHERE attempt = a.id)
                   LEFT JOIN results r ON r.id = g.result
                   WHERE a.exercise = ? AND a.digest NOT NULL ORDER BY a.id""",
                [exercise],
            )
            return [(Ungraded(id, student, exercise, digest, fingerprint), key) for id, student, digest, key in rows]

    def find_result(self, reuse_key: str) -> int | None:
        with self.reading() as db:
            row = db.execute("SELECT id FROM results WHERE reuse_key = ?", [reuse_key]).fetchone()
        return row[0] if row else None

    def add_result(self, result: Result, reuse_key: str) -> int:
        """The first result for a key stands, so one file keeps one score."""
        with self.writing() as db:
            if known := self.find_result(reuse_key):
                return known
            key = None if result.verdict == "not_graded" else reuse_key
            row = key, result.score, result.max_score, msgpack.encode(replace(result, student=None))
            return db.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0

    def add_grading(self, work: Ungraded, result: int) -> None:
        with self.writing() as db:
            row = work.attempt, result, work.fingerprint, now().isoformat()
            db.execute("INSERT INTO gradings VALUES (NULL, ?, ?, ?, ?)", row)

    def last_result(self, attempt: int) -> int | None:
        with self.reading() as db:
            row = db.execute("SELECT result FROM gradings WHERE attempt = ? ORDER BY id DESC", [attempt]).fetchone()
        return row[0] if row else None

    def last_grading(self) -> int:
        with self.reading() as db:
            return db.execute("SELECT max(id) FROM gradings").fetchone()[0] or 0

    def regraded_since(self, grading: int) -> list[str]:
        """The exercises, among those that count, with any grading after this one."""
        query = """SELECT DISTINCT exercise FROM gradings g JOIN attempts a ON a.id = attempt
                   JOIN current_suites USING (exercise) WHERE g.id > ?"""
        with self.reading() as db:
            return [exercise for (exercise,) in db.execute(query, [grading])]

    def add_overrides(self, overrides: Iterable[Override]) -> None:
        with self.writing() as db:
            rows = [(override.student, msgpack.encode(override)) for override in overrides]
            db.executemany("INSERT INTO overrides VALUES (NULL, ?, ?)", rows)

    def overrides(self, student: str | None = None) -> list[Override]:
        """The history of one student, or of all who are enrolled, oldest first."""
        whose, arguments = ("student = ?", [student]) if student else ("enrolled", [])
        query = f"SELECT override FROM overrides o JOIN students s ON s.id = student WHERE {whose} ORDER BY o.id"
        with self.reading() as db:
            return [msgpack.decode(packed, type=Override) for (packed,) in db.execute(query, arguments)]

    def overrides_after(self, number: int) -> list[tuple[int, Override]]:
        """Each with its own number, to go on from. None is ever changed or removed."""
        query = """SELECT o.id, override FROM overrides o CROSS JOIN students s ON s.id = student
                   WHERE o.id > ? AND enrolled ORDER BY o.id"""
        with self.reading() as db:
            return [(id, msgpack.decode(packed, type=Override)) for id, packed in db.execute(query, [number])]

    def last_override(self) -> int:
        with self.reading() as db:
            return db.execute("SELECT max(id) FROM overrides").fetchone()[0] or 0

    def note_export(self, to: str, grades: Sequence[tuple[str, Grade]]) -> None:
        """An excuse that goes out takes the place of any score that went before."""
        at = now().isoformat()
        rows = [
            (student, grade.exercise, to, at, grade.points) for student, grade in grades if grade.points is not None
        ]
        excused = [(student, grade.exercise) for student, grade in grades if grade.excused]
        with self.writing() as db:
            db.executemany("REPLACE INTO exports VALUES (?, ?, ?, ?, ?)", rows)
            db.executemany("DELETE FROM exports WHERE student = ? AND exercise = ?", excused)
