"""Browsers that are signed in. A cookie holds a session's key, never a token; grades.db holds only its hash."""

import secrets
import time
from contextlib import suppress
from typing import NamedTuple

from grader.errors import UserError
from grader.gradebook.store import Store
from grader.server.secret_hash import secret_hash

IDLE_SECONDS = 24 * 3600
_RENEW_SECONDS = 3600  # so that few requests write to the disk
_MOST_FOR_A_TOKEN = 20


class BrowserSession(NamedTuple):
    token: str  # the hash of the one that signed in
    expires: float


class Sessions:
    """Looked up in memory, as the event loop must not wait for the database. They outlast a restart."""

    def __init__(self, store: Store) -> None:
        self._store = store
        with store.reading() as db:
            rows = db.execute("SELECT hash, token, expires FROM sessions")
            self._open = {hash: BrowserSession(token, expires) for hash, token, expires in rows}

    def token_hash(self, key: str) -> str | None:
        session = self._open.get(secret_hash(key))
        return session.token if session and time.time() < session.expires else None

    def begin(self, token: str) -> str:
        """Returns the key for the cookie."""
        key, session = secrets.token_urlsafe(32), BrowserSession(secret_hash(token), time.time() + IDLE_SECONDS)
        with self._store.writing() as db:
            oldest = "SELECT hash FROM sessions WHERE token = ? ORDER BY expires DESC LIMIT -1 OFFSET ?"
            for (hash,) in db.execute(oldest, (session.token, _MOST_FOR_A_TOKEN - 1)).fetchall():
                self._end(hash)
            db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (secret_hash(key), *session))
            self._open[secret_hash(key)] = session
        return key

    def renew(self, key: str) -> None:
        """Each use puts the end off, so a session does not run out under someone who is typing."""
        hash, expires = secret_hash(key), time.time() + IDLE_SECONDS
        session = self._open.get(hash)
        if session and expires - session.expires > _RENEW_SECONDS:
            with suppress(UserError), self._store.writing() as db:  # a full disk must not keep people from reading
                if db.execute("UPDATE sessions SET expires = ? WHERE hash = ?", (expires, hash)).rowcount:
                    self._open[hash] = session._replace(expires=expires)

    def end(self, key: str) -> None:
        if (hash := secret_hash(key)) in self._open:
            self._end(hash)

    def _end(self, hash: str) -> None:
        with self._store.writing() as db:
            self._open.pop(hash, None)
            db.execute("DELETE FROM sessions WHERE hash = ?", [hash])
