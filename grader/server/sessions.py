"""Browsers that are signed in. A cookie holds a session's key, never a token; grades.db holds only its hash."""

import secrets
import time
from contextlib import suppress

from grader.errors import UserError
from grader.gradebook.credentials import BrowserSession, Credentials, secret_hash
from grader.gradebook.store import Store

IDLE_SECONDS = 24 * 3600
_RENEW_SECONDS = 3600  # so that few requests write to the disk
_MOST_FOR_A_TOKEN = 20


class Sessions:
    """Looked up in memory, as the event loop must not wait for the database. They outlast a restart."""

    def __init__(self, store: Store) -> None:
        self._store, self._stored = store, Credentials(store)
        self._open = self._stored.sessions()

    def token_hash(self, key: str) -> str | None:
        session = self._open.get(secret_hash(key))
        return session.token if session and time.time() < session.expires else None

    def begin(self, token: str) -> str:
        """Returns the key for the cookie."""
        key, session = secrets.token_urlsafe(32), BrowserSession(secret_hash(token), time.time() + IDLE_SECONDS)
        with self._store.writing():
            for hash in self._stored.sessions_of(session.token)[_MOST_FOR_A_TOKEN - 1 :]:
                self._end(hash)
            self._stored.add_session(secret_hash(key), session)
            self._open[secret_hash(key)] = session
        return key

    def renew(self, key: str) -> None:
        """Each use puts the end off, so a session does not run out under someone who is typing."""
        hash, expires = secret_hash(key), time.time() + IDLE_SECONDS
        session = self._open.get(hash)
        if session and expires - session.expires > _RENEW_SECONDS:
            with suppress(UserError), self._store.writing():  # a full disk must not keep people from reading
                if self._stored.extend_session(hash, expires):
                    self._open[hash] = session._replace(expires=expires)

    def end(self, key: str) -> None:
        if (hash := secret_hash(key)) in self._open:
            self._end(hash)

    def _end(self, hash: str) -> None:
        with self._store.writing():
            self._open.pop(hash, None)
            self._stored.remove_session(hash)
