"""Tokens and browser sessions in grades.db, which holds only their hashes."""

import hashlib
from typing import NamedTuple

from grader.course.times import now
from grader.gradebook.database import Database


class BrowserSession(NamedTuple):
    token: str  # the hash of the one that signed in
    expires: float


def secret_hash(secret: str) -> str:
    # 160 random bits or more cannot be guessed, so a salt or a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database

    def token_hashes(self) -> dict[str | None, str]:
        """By student. The instructor's is under None."""
        with self._database.reading() as db:
            return dict(db.execute("SELECT student, hash FROM tokens"))

    def set_token(self, student: str | None, hash: str) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM tokens WHERE student IS ?", [student])
            db.execute("INSERT INTO tokens VALUES (?, ?, ?)", (hash, student, now().isoformat()))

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
