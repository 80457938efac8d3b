"""Tokens and browser sessions in grades.db, which holds only their hashes."""

import hashlib
from typing import NamedTuple

from grader.course.times import now
from grader.gradebook.database import Database


class Holder(NamedTuple):
    """Whose token it is, by their id on the roster."""

    student: str | None = None
    staff: str | None = None


OWNER = Holder()  # the instructor who runs the server


class BrowserSession(NamedTuple):
    token: str  # the hash of the one that signed in
    expires: float


def secret_hash(secret: str) -> str:
    # 160 random bits or more cannot be guessed, so a salt or a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database

    def token_hashes(self) -> dict[Holder, str]:
        with self._database.reading() as db:
            rows = db.execute("SELECT student, staff, hash FROM tokens")
            return {Holder(student, staff): hash for student, staff, hash in rows}

    def set_token(self, holder: Holder, hash: str) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM tokens WHERE student IS ? AND staff IS ?", holder)
            row = hash, *holder, now().isoformat()
            db.execute("INSERT INTO tokens (hash, student, staff, issued) VALUES (?, ?, ?, ?)", row)

    def sessions(self) -> dict[str, BrowserSession]:
        """By the hash of each one's key."""
        with self._database.reading() as db:
            rows = db.execute("SELECT hash, token, expires FROM sessions")
            return {hash: BrowserSession(token, expires) for hash, token, expires in rows}

    def sessions_of(self, token_hash: str) -> list[str]:
        """Their hashes, the last used first."""
        query = "SELECT hash FROM sessions WHERE token = ? ORDER BY expires DESC"
        with self._database.reading() as db:
            return [hash for (hash,) in db.execute(query, [token_hash])]

    def add_session(self, hash: str, session: BrowserSession) -> None:
        with self._database.writing() as db:
            db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (hash, *session))

    def extend_session(self, hash: str, expires: float) -> bool:
        """False if it has been ended meanwhile."""
        with self._database.writing() as db:
            return db.execute("UPDATE sessions SET expires = ? WHERE hash = ?", (expires, hash)).rowcount > 0

    def remove_session(self, hash: str) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM sessions WHERE hash = ?", [hash])
