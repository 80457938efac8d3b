"""Let one process at a time do a long job in an output folder."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.errors import UserError

STATE_FOLDER = ".state"


@contextmanager
def taking_turns(out: Path, job: str, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """SQLite's file lock works on every system, between threads too, and ends with a killed process."""
    path = out / STATE_FOLDER / f"{job}.lock"
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as lock:
        while not _acquire(lock, path):
            if on_wait:
                on_wait()
                on_wait = None
        yield


def _acquire(lock: sqlite3.Connection, path: Path) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise UserError(f"{path} cannot be locked: {error}.") from None
        return False
    return True
