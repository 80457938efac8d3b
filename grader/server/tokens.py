"""Personal tokens: grades.db keeps their hashes, and private files keep them for handing out."""

import base64
import csv
import io
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from grader.files import write_whole
from grader.gradebook.credentials import OWNER, Credentials, Holder, secret_hash
from grader.gradebook.store import Store
from grader.platforms.sheet import as_text
from grader.server.sessions import Sessions
from grader.submissions.roster import Roster
from grader.submissions.staff import StaffMember
from grader.submissions.text import decode

STUDENTS_FILE = "tokens.csv"
STAFF_FILE = "staff-tokens.csv"
INSTRUCTOR_FILE = "instructor-token.txt"
_TOKEN = re.compile(r"\b[a-z2-7]{32}\b")


class Person(NamedTuple):
    """A student, a member of staff on the roster, or else the instructor who runs the server."""

    student: str | None = None
    staff: StaffMember | None = None
    students: frozenset[str] | None = None  # those that an assistant teaches; None for the whole class

    @property
    def is_instructor(self) -> bool:
        return self.student is None and (self.staff is None or self.staff.is_instructor)

    @property
    def signature(self) -> str:
        """A member of staff, as the history names them."""
        return self.staff.label if self.staff else "instructor"


class Tokens:
    def __init__(self, store: Store, roster: Roster | None, address: str) -> None:
        """Issue the tokens that are lacking, and write the files. With no roster, there is only the instructor's."""
        self._address = address
        self._store, self._stored = store, Credentials(store)
        self._holders = {OWNER: Person()} | (_people_on(roster) if roster else {})
        self.students_file = store.path.with_name(STUDENTS_FILE)
        self.staff_file = store.path.with_name(STAFF_FILE)
        self.instructor_file = store.path.with_name(INSTRUCTOR_FILE)
        with store.writing():
            issued, known = self._stored.token_hashes(), self._on_file()
            lacking = [one for one in self._holders if one not in (known if one == OWNER else issued)]
            known |= {holder: self._issue(holder) for holder in lacking}
            self._write(known)
        # A file that was moved away after the mail went out must not lock the class out.
        self.not_on_file = [one.student or one.staff or "" for one in self._holders if one not in known]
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

    def replace(self, holder: Holder) -> str:
        """The old token stops working at once, in browsers too."""
        with self._store.writing():
            known = self._on_file()
            token = known[holder] = self._issue(holder)
            self._write(known)
        self._load()
        return token

    def _load(self) -> None:
        with self._store.reading():
            hashes = self._stored.token_hashes()
            self._people = {hashes[holder]: person for holder, person in self._holders.items()}

    def _issue(self, holder: Holder) -> str:
        token = base64.b32encode(secrets.token_bytes(20)).decode().lower()
        self._stored.set_token(holder, secret_hash(token))
        return token

    def _on_file(self) -> dict[Holder, str]:
        """Tokens are told apart by their hashes, so it does not matter what a spreadsheet did to the rest."""
        paths = [path for path in (self.students_file, self.staff_file, self.instructor_file) if path.exists()]
        text = "\n".join(decode(path.read_bytes(), str(path)) for path in paths)
        found = {secret_hash(token): token for token in _TOKEN.findall(text)}
        return {holder: found[hash] for holder, hash in self._stored.token_hashes().items() if hash in found}

    def _write(self, tokens: dict[Holder, str]) -> None:
        # Staff have a file of their own, as the students' goes into a mail merge.
        students = {one.student: tokens.get(one, "") for one in self._holders if one.student}
        staff = {one.staff: tokens.get(one, "") for one in self._holders if one.staff}
        self._write_table(self.students_file, "student", students)
        if staff:
            self._write_table(self.staff_file, "staff", staff)
        if own := tokens.get(OWNER):
            write_whole(self.instructor_file, f"{own}\n{self.link(own)}\n".encode(), 0o600)

    def _write_table(self, path: Path, heading: str, tokens: dict[str, str]) -> None:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        table.writerow([heading, "token", "link"])
        table.writerows([as_text(id), token, token and self.link(token)] for id, token in tokens.items())
        write_whole(path, text.getvalue().encode(), 0o600)


def _people_on(roster: Roster) -> dict[Holder, Person]:
    people = {Holder(student=student.id): Person(student.id) for student in roster.students}
    for member in roster.staff:
        taught = None if member.sections is None else frozenset(one.id for one in roster.students_of(member))
        people[Holder(staff=member.id)] = Person(None, member, taught)
    return people
