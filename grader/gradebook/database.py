"""Open grades.db, and run transactions on it from any thread or process."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Self

from grader.errors import UserError
from grader.files import write_whole
from grader.gradebook.lock import taking_turns
from grader.gradebook.migrations import VERSION, migrate

FILE_NAME = "grades.db"
APPLICATION_ID = int.from_bytes(b"odds")
BUSY_SECONDS = 120


class Database:
    """Keeps SQLite's default journal, so that the one file is always the whole gradebook."""

    def __init__(self, out: Path, *, create: bool = False, check_all: bool = True) -> None:
        """`check_all` reads every page for damage, which takes as long as the term is large."""
        self._check_all = check_all
        self.path = out / FILE_NAME
        if create:
            self._create_if_absent()
        elif not self.path.is_file():
            raise UserError(f"{out} has no grades.db. Name the folder that was `--out` of `grader grade`.")
        self._lock = threading.RLock()
        with self._plain_errors():
            self._db = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            self._check_version()
        except UserError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """All that is read inside is from one moment."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing, and on disk when the outermost block ends. Other writers wait."""
        return self._transaction("BEGIN IMMEDIATE")

    def changes_by_others(self) -> int:
        """A number that differs once another connection has written."""
        with self.reading() as db:
            return db.execute("PRAGMA data_version").fetchone()[0]

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._plain_errors():
            if self._db.in_transaction:
                yield self._db
                return
            self._db.execute(begin)
            try:
                yield self._db
                self._db.commit()
            finally:
                self._db.rollback()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged(f"it is cut short or damaged ({error})") from None
            raise UserError(f"{self.path} cannot be used: {error}.") from None

    def _check_version(self) -> None:
        with self._plain_errors():
            self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
        self._refuse_if_damaged()
        with self.reading() as db:
            [[owner, version]] = db.execute("SELECT * FROM pragma_application_id, pragma_user_version")
        if owner != APPLICATION_ID:
            raise UserError(f"{self.path} belongs to another program. Use another folder.")
        if version > VERSION:
            raise UserError(f"{self.path} was written by a newer grader (version {version}). Upgrade this one.")
        if version < VERSION:
            with self.writing() as db:
                migrate(db)

    def _refuse_if_damaged(self) -> None:
        """SQLite takes an empty file for a new database, and reads zeros where a file was cut short."""
        with self.reading() as db:
            [[pages, page_size]] = db.execute("SELECT * FROM pragma_page_count, pragma_page_size")
            size = self.path.stat().st_size
            if not pages:
                raise self._damaged("it is empty")
            if size < pages * page_size:
                raise self._damaged(f"it is cut short, at {size:,} of {pages * page_size:,} bytes")
            if self._check_all and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged("part of it is damaged")

    def _damaged(self, cause: str) -> UserError:
        return UserError(
            f"{self.path} cannot be used: {cause}. Copy it again or restore a backup, or use a new folder."
        )

    def _create_if_absent(self) -> None:
        """The file appears whole, so an empty one is never ours."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists():
            return
        with (
            taking_turns(self.path.parent, "writing"),
            closing(sqlite3.connect(":memory:", isolation_level=None)) as db,
        ):
            if not self.path.exists():  # else another process was first
                migrate(db)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                write_whole(self.path, db.serialize(), 0o644)
