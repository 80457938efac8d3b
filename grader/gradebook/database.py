"""Open grades.db, and run transactions on it from any thread or process."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Self

from grader.errors import UserError
from grader.gradebook.migrations import VERSION, migrate

FILE_NAME = "grades.db"
APPLICATION_ID = int.from_bytes(b"odds")
BUSY_SECONDS = 120


class Database:
    """Keeps SQLite's default journal, so that the one file is always the whole gradebook."""

    def __init__(self, out: Path, *, create: bool = False) -> None:
        self.path = out / FILE_NAME
        if create:
            out.mkdir(parents=True, exist_ok=True)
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
            raise UserError(f"{self.path} cannot be used: {error}.") from None

    def _check_version(self) -> None:
        with self._plain_errors():
            self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
        if self._is_empty():
            self._create()
        with self.reading() as db:
            [[owner, version]] = db.execute("SELECT * FROM pragma_application_id, pragma_user_version")
        if owner != APPLICATION_ID:
            raise UserError(f"{self.path} belongs to another program. Use another folder.")
        if version > VERSION:
            raise UserError(f"{self.path} was written by a newer grader (version {version}). Upgrade this one.")
        if version < VERSION:
            with self.writing() as db:
                migrate(db)

    def _is_empty(self) -> bool:
        with self.reading() as db:
            return not db.execute("SELECT 1 FROM sqlite_master").fetchone()

    def _create(self) -> None:
        with self.writing() as db:
            if not self._is_empty():  # another process was first
                return
            migrate(db)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
