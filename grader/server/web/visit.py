"""One request as a handler sees it, and the responses that it can give."""

import functools
import hashlib
import hmac
import io
import mimetypes
import re
import zipfile
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from jinja2 import Environment
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from grader.gradebook.records import show_time
from grader.markdown import plain_line
from grader.reports.pages.environment import environment
from grader.server.classroom import Classroom
from grader.server.tokens import Person
from grader.study.lessons import lesson_for
from grader.words import printable


@dataclass
class Visit:
    request: Request
    room: Classroom
    person: Person | None
    credential: str  # the bearer token, else the session's key from the cookie
    arrived: datetime
    body: bytes = b""
    form: FormData = field(default_factory=FormData)

    @property
    def student(self) -> str:
        assert self.person and self.person.student
        return self.person.student

    @property
    def is_instructor(self) -> bool:
        return self.person is not None and self.person.is_instructor

    @property
    def students(self) -> frozenset[str] | None:
        """Those whom this member of staff may see; None for the whole class."""
        assert self.person and not self.person.student
        return self.person.students

    @property
    def signature(self) -> str:
        assert self.person and not self.person.student
        return self.person.signature

    @property
    def marker(self) -> str:
        """Tells markers apart. Several may share the instructor's token on a server, so there it is the session."""
        return self.signature if self.room.is_local or (self.person and self.person.staff) else self.credential

    def may_open(self, path: str) -> bool:
        """Whether to offer a link: the page exists here, and is not the instructor's alone."""
        role = self.request.app.state.roles.get(path)
        return role is not None and (role != "instructor" or self.is_instructor)

    def teaches(self, student: str) -> bool:
        return self.students is None or student in self.students

    @property
    def form_key(self) -> str:
        """In each form. Another site cannot work it out, and it does not give the session away."""
        return hmac.new(self.credential.encode(errors="replace"), b"form", "sha256").hexdigest()

    @property
    def typist(self) -> str:
        """Whose typing a browser keeps. It outlasts a session and a token, and tells namesakes and classes apart."""
        if self.person is None:
            return ""
        staff = self.person.staff and self.person.staff.id
        return hashlib.sha256(repr((self.room.store.path.absolute(), self.person.student, staff)).encode()).hexdigest()[
            :16
        ]

    @property
    def origin_page(self) -> str:
        """The page that was asked for, or that a form was sent from."""
        if self.request.method == "POST":
            address = self.request.headers.get("Referer", "")
            page = "/" + "".join(address.split("/", 3)[3:])
        else:
            page = f"{quote(self.request.scope['path'])}?{self.request.scope['query_string'].decode('latin-1')}"
        return page.rstrip("?") if is_local_path(page) else "/"

    def field(self, name: str) -> str:
        """From the form, else from the address."""
        value = self.form.get(name)
        return value if isinstance(value, str) else self.request.query_params.get(name, "")

    def upload(self, name: str) -> tuple[str, bytes] | None:
        """The name and content of a file that was chosen. Several come as one zip."""
        chosen = (file for file in self.form.getlist(name) if isinstance(file, UploadFile))
        files = {PureWindowsPath(file.filename).name: file.file.read() for file in chosen if file.filename}
        if len(files) < 2:
            return next(iter(files.items()), None)
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for path, content in files.items():
                archive.writestr(printable(path) or "file", content)
        return "files.zip", buffer.getvalue()

    def then(self, address: str, **values: Any) -> Response:
        """Go on to a page that shows `values` once, such as a `notice`. Reloading it repeats nothing."""
        self.room.left_for_page[self.credential, _page_of(address)] = values
        return RedirectResponse(address, 303)

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        student = self.person and self.person.student
        listed = self.room.roster.find(student) if student else self.person and self.person.staff
        shared = {
            "course": self.room.course,
            "person": self.person,
            "who": (listed.name or listed.id) if listed else "Instructor",
            "may_open": self.may_open,
            "form_key": self.form_key,
            "typist": self.typist,
            "here": self.request.scope["path"],
            "problem": "",
            "notice": "",
        }
        left = self.room.left_for_page.pop((self.credential, _page_of(str(self.request.url))), {})
        html = templates().get_template(template).render(shared | values | left)
        return Response(html.encode(errors="replace"), status, media_type="text/html")


def _page_of(address: str) -> str:
    parts = urlsplit(address)
    return unquote(f"{parts.path}?{parts.query}")


@functools.cache
def templates() -> Environment:
    jinja = environment(Path(__file__).with_name("templates"))
    jinja.filters |= {"plain_line": plain_line, "time": show_time}
    jinja.globals |= {"link": link, "lesson_for": lesson_for}
    return jinja


def link(*parts: object, **query: object) -> str:
    path = "/" + "/".join(quote(str(part), safe="") for part in parts)
    return f"{path}?{urlencode(query)}" if query else path


def is_local_path(address: str) -> bool:
    """Browsers take //host and /\\host for another site, and drop tabs and line ends before they look."""
    return bool(re.fullmatch(r"/(?!/)[!-~]*", address)) and "\\" not in address


def see(*parts: object, **query: object) -> Response:
    return RedirectResponse(link(*parts, **query), 303)


def attachment(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(Path(name).name, safe='')}"}
    # Only a figure keeps its type: a course's own script or page must never run as part of this site.
    kind = mimetypes.guess_type(name)[0] or ""
    return Response(content, 200, headers, kind if kind.startswith("image/") else "application/octet-stream")
