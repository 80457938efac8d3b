"""Send work to a class server, and say truthfully whether it arrived."""

import http.client
import re
from contextlib import closing, suppress
from urllib.parse import quote, urlencode, urlsplit

import msgspec

from grader.errors import UserError
from grader.result import Result
from grader.study.hand_in import HandIn, pack
from grader.study.state_file import State, read_state, write_state
from grader.study.workspace import Workspace
from grader.words import printable

_CONNECT_SECONDS = 15
_REPLY_SECONDS = 300
_MOST_REPLY_BYTES = 20_000_000
_UNKNOWN = "It is not known whether your work was received. Look on the server's page before you send it again."


class ClassServer(State):
    url: str
    token: str

    @property
    def warning(self) -> str:
        address = urlsplit(self.url)
        if address.scheme == "http" and address.hostname not in ("localhost", "127.0.0.1", "::1"):
            return f"{self.url} does not use https, so others on the network could read your token."
        return ""


class Receipt(msgspec.Struct):
    """The server has the work, and has not graded it yet."""

    message: str


class NoToken(UserError):
    pass


class _Refusal(msgspec.Struct):
    error: str


def choose_server(workspace: Workspace, url: str | None, token: str | None) -> ClassServer | None:
    """The named server, else the remembered one. A remembered token goes only to its own server."""
    known = None if url and token else read_state(workspace.state_folder / "server.json", ClassServer)
    if url is None and known is None:
        if token:
            raise UserError("A token needs the server's address too: add --server URL.")
        return None
    url = known.url if known and url is None else _checked_url(url or "")
    token = (token or "").strip() or (known.token if known and known.url == url else "")
    if not token:
        raise NoToken(f"{url} needs your personal token: add --token T. Your instructor has it.")
    if not re.fullmatch(r"[!-~]+", token):
        raise UserError("A token has no spaces or accents. Copy it again from your instructor's message.")
    return ClassServer(url, token)


def send(workspace: Workspace, server: ClassServer, work: HandIn) -> Result | Receipt:
    """Raises UserError unless the server says that it has the work. A server that does is remembered."""
    name, body = (f"{work.exercise.id}.zip", pack([work])) if work.helpers else (work.name, work.content)
    path = f"/api/submissions/{quote(work.exercise.id, safe='')}?{urlencode({'filename': name})}"
    status, reply = _post(server, path, body)
    try:
        if status not in (200, 202):
            refusal = printable(msgspec.json.decode(reply, type=_Refusal).error)
            raise UserError(f"The server did not accept {work.exercise.id}: {refusal}")
        answer: Result | Receipt = msgspec.json.decode(reply, type=Result if status == 200 else Receipt)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        # A proxy's error, or any page's 200, proves nothing either way.
        outcome = "Nothing was received. Check the address." if 300 <= status < 500 else _UNKNOWN
        raise UserError(f"{server.url} did not answer as a class server (HTTP {status}). {outcome}") from None
    with suppress(OSError):  # a read-only folder must not hide the receipt
        write_state(workspace.state_folder / "server.json", server)
    return answer


def _checked_url(url: str) -> str:
    url = url.strip().rstrip("/")
    with suppress(ValueError):
        address = urlsplit(url)
        plain = re.fullmatch(r"[!-~]+", url) and not (address.query or address.fragment or address.username)
        if plain and address.scheme in ("http", "https") and address.hostname and address.port != 0:
            return url
    raise UserError("The server's address should look like https://grader.example.edu, with nothing else.")


def _post(server: ClassServer, path: str, body: bytes) -> tuple[int, bytes]:
    """http.client follows no redirect, which would carry the token off, and connects in a step of its own."""
    address = urlsplit(server.url)
    kind = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
    headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/octet-stream"}
    with closing(kind(address.netloc, timeout=_CONNECT_SECONDS)) as connection:
        try:
            connection.connect()
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(f"Cannot reach {server.url} ({cause}). Nothing was received.") from None
        connection.sock.settimeout(_REPLY_SECONDS)
        try:
            with suppress(ConnectionError):  # a server may refuse, and say why, before it has read all
                connection.request("POST", address.path + path, body, headers)
            response = connection.getresponse()
            return response.status, response.read(_MOST_REPLY_BYTES)
        except (OSError, http.client.HTTPException):
            raise UserError(f"The connection to {server.url} was lost after sending. {_UNKNOWN}") from None
