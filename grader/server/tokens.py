"""Personal tokens: grades.db keeps their hashes, and two private files keep them for handing out."""

import base64
import csv
import io
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from grader.files import write_whole
from grader.gradebook.credentials import Credentials, secret_hash
from grader.gradebook.store import Store
from grader.platforms.sheet import as_text
from grader.server.sessions import Sessions
from grader.submissions.text import decode

STUDENTS_FILE = "tokens.csv"
INSTRUCTOR_FILE = "instructor-token.txt"
_TOKEN = re.compile(r"\b[a-z2-7]{32}\b")


class Person(NamedTuple):
    student: str | None  # None for the instructor


class Tokens:
    def __init__(self, store: Store, students: list[str], address: str) -> None:
        """Issue the tokens that are lacking, and write both files."""
        self._store, self._students, self._address = store, students, address
        self._stored = Credentials(store)
        self.students_file = store.path.with_name(STUDENTS_FILE)
        self.instructor_file = store.path.with_name(INSTRUCTOR_FILE)
        with store.writing():
            issued = self._stored.token_hashes()
            known = self._in_file(self.students_file)
            self._write_students(known | {id: self._issue(id) for id in students if id not in issued})
            own = self._in_file(self.instructor_file).get(None) or self._issue(None)
            write_whole(self.instructor_file, f"{own}\n{self.link(own)}\n".encode(), 0o600)
        # A file that was moved away after the mail went out must not lock the class out.
        self.not_on_file = [id for id in students if id in issued and id not in known]
        self._load()
        self.sessions = Sessions(store)

    def owner(self, token: str) -> Person | None:
        return self._people.get(secret_hash(token))

    def signed_in(self, session_key: str) -> Person | None:
        """A session is only as good as its token, which may have been replaced or have left the roster."""
        return self._people.get(self.sessions.token_hash(session_key) or "")

    def link(self, token: str) -> str:
        # A browser never sends what follows #, so no proxy can log it.
        return f"{self._address}/sign-in#{token}"

    def replace(self, student: str) -> str:
        """The old token stops working at once, in browsers too."""
        with self._store.writing():
            known = self._in_file(self.students_file)
            token = known[student] = self._issue(student)
            self._write_students(known)
        self._load()
        return token

    def _load(self) -> None:
        with self._store.reading():
            hashes = self._stored.token_hashes()
            self._people = {hashes[id]: Person(id) for id in (None, *self._students)}

    def _issue(self, student: str | None) -> str:
        token = base64.b32encode(secrets.token_bytes(20)).decode().lower()
        self._stored.set_token(student, secret_hash(token))
        return token

    def _in_file(self, path: Path) -> dict[str | None, str]:
        """Tokens are told apart by their hashes, so it does not matter what a spreadsheet did to the rest."""
        text = decode(path.read_bytes(), str(path)) if path.exists() else ""
        found = {secret_hash(token): token for token in _TOKEN.findall(text)}
        return {id: found[hash] for id, hash in self._stored.token_hashes().items() if hash in found}

    def _write_students(self, tokens: dict[str | None, str]) -> None:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        table.writerow(["student", "token", "link"])
        for student in self._students:
            token = tokens.get(student, "")
            table.writerow([as_text(student), token, token and self.link(token)])
        write_whole(self.students_file, text.getvalue().encode(), 0o600)
