"""One request as a handler sees it, and the responses that it can give."""

import functools
import hmac
import mimetypes
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from grader.gradebook.records import show_time
from grader.markdown import markdown_html
from grader.reports.pages.environment import environment
from grader.server.classroom import Classroom
from grader.server.tokens import Person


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
    def form_key(self) -> str:
        """In each form. Another site cannot work it out, and it does not give the session away."""
        return hmac.new(self.credential.encode(errors="replace"), b"form", "sha256").hexdigest()

    def field(self, name: str) -> str:
        """From the form, else from the address."""
        value = self.form.get(name)
        return value if isinstance(value, str) else self.request.query_params.get(name, "")

    def upload(self, name: str) -> tuple[str, bytes] | None:
        """The name and content of a file that was chosen."""
        file = self.form.get(name)
        return (file.filename, file.file.read()) if isinstance(file, UploadFile) and file.filename else None

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        student = self.person and self.person.student
        listed = self.room.roster.find(student) if student else None
        shared = {
            "course": self.room.course,
            "person": self.person,
            "who": (listed.name or listed.id) if listed else "Instructor",
            "form_key": self.form_key,
            "here": self.request.scope["path"],
            "problem": "",
            "notice": "",
        }
        html = templates().get_template(template).render(shared | values)
        return Response(html.encode(errors="replace"), status, media_type="text/html")


@functools.cache
def templates() -> Environment:
    jinja = environment(Path(__file__).with_name("templates"))
    jinja.filters |= {"prompt": partial(markdown_html, formulas=True), "time": show_time}
    jinja.globals |= {"link": link}
    return jinja


def link(*parts: object, **query: object) -> str:
    path = "/" + "/".join(quote(str(part), safe="") for part in parts)
    return f"{path}?{urlencode(query)}" if query else path


def see(*parts: object, **query: object) -> Response:
    return RedirectResponse(link(*parts, **query), 303)


def attachment(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(Path(name).name, safe='')}"}
    # Only a figure keeps its type: a course's own script or page must never run as part of this site.
    kind = mimetypes.guess_type(name)[0] or ""
    return Response(content, 200, headers, kind if kind.startswith("image/") else "application/octet-stream")
