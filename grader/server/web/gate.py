"""What every request passes first: who is asking, whether they may, from where, and how much."""

import asyncio
import hashlib
import hmac
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import Message

from grader.course.times import now
from grader.errors import UserError
from grader.server.classroom import Classroom
from grader.server.limits import MAX_SIGN_IN, MAX_UPLOAD, UPLOAD_SECONDS
from grader.server.refusal import Refusal
from grader.server.tokens import Person
from grader.server.web.visit import Visit
from grader.submissions.tree import MB

Role = Literal["anyone", "student", "staff", "instructor"]  # staff are assistants and instructors
WRONG_TOKEN = "That token is not known here. Copy it again, or ask your instructor for a new one."
_SESSION_ENDED = "Your session has ended. Sign in again with your link or token."
_MOST_FILES = 100
_MOST_FIELDS = 20_000  # a marking form has a few for each student
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_log = logging.getLogger(__name__)


class Later(NamedTuple):
    """A response that waits for grading, without holding a thread."""

    graded: Future[None]
    patience: float  # seconds
    respond: Callable[[], Response]


Handler = Callable[[Visit], Response | Later]


def route(method: str, path: str, role: Role, handler: Handler) -> Route:
    """Handlers are plain functions, and run in a thread once the whole request is here."""

    async def endpoint(request: Request) -> Response:
        visit = _identify(request)
        try:
            response = await _serve(visit, role, handler)
        except Refusal as refusal:
            response = _refuse(visit, refusal)
        except ClientDisconnect:
            response = Response(status_code=400)
        except (UserError, OSError) as error:
            _log.error("%s %s failed: %s", method, path, error)
            cause = str(error) if visit.is_instructor else "The server has a fault. Tell your instructor."
            response = _refuse(visit, Refusal(503, cause))
        return _with_headers(response)

    return Route(path, endpoint, methods=[method], name=handler.__name__)


async def no_such_route(request: Request, error: Exception) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 404
    return _with_headers(_refuse(_identify(request), Refusal(status, "There is no such page.")))


def cookie_name(room: Classroom) -> str:
    # Browsers share cookies between ports, and one machine may serve two classes.
    return f"grader-{hashlib.sha256(room.address.encode()).hexdigest()[:8]}"


def admits(role: Role, person: Person) -> bool:
    return (person.student is not None) == (role == "student") and (role != "instructor" or person.is_instructor)


def count_wrong_token(visit: Visit) -> None:
    client = visit.request.client
    visit.room.limits.wrong_tokens.spend(client.host if client else "")


def _identify(request: Request) -> Visit:
    room: Classroom = request.app.state.room
    if (token := _bearer(request)) is not None:
        return Visit(request, room, room.tokens.owner(token), token, now())
    key = "" if _is_api(request) else request.cookies.get(cookie_name(room), "")
    return Visit(request, room, room.tokens.signed_in(key), key, now())


def _bearer(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _is_api(request: Request) -> bool:
    return request.scope["path"].startswith("/api/")


async def _serve(visit: Visit, role: Role, handler: Handler) -> Response:
    async with AsyncExitStack() as stack:
        if role != "anyone":
            _refuse_wrong_person(visit, role)
        if role == "student":
            stack.enter_context(visit.room.limits.serving(visit.student))
        if visit.request.method == "POST":
            stack.push_async_callback(lambda: visit.form.close())
            await _read_post(visit, role)
        response = await run_in_threadpool(_handle, handler, visit)
    visit.body = b""
    if isinstance(response, Later):
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(response.graded), response.patience)
        return await run_in_threadpool(response.respond)
    return response


def _handle(handler: Handler, visit: Visit) -> Response | Later:
    if not visit.room.is_local:
        visit.room.timetable.follow_course_file()
    if visit.person:
        visit.room.tokens.sessions.renew(visit.credential)
    return handler(visit)


def _refuse_wrong_person(visit: Visit, role: Role) -> None:
    if visit.person is None:
        if _bearer(visit.request):
            count_wrong_token(visit)
            raise Refusal(401, WRONG_TOKEN)
        raise Refusal(401, _SESSION_ENDED if visit.credential else "This needs your personal token.")
    if not admits(role, visit.person):
        allowed = {"student": "students", "staff": "the teaching staff", "instructor": "the instructor"}[role]
        raise Refusal(403, f"This is for {allowed} only.")


async def _read_post(visit: Visit, role: Role) -> None:
    request = visit.request
    # A browser adds a cookie to another site's post by itself, but never a bearer token.
    may_be_forged = _bearer(request) is None
    forged = Refusal(403, "This form did not come from your own page here. Open the page afresh, and send it again.")
    if may_be_forged and _is_cross_site(visit):
        raise forged
    visit.body = await _read_body(request, MAX_SIGN_IN if role == "anyone" else MAX_UPLOAD)
    visit.arrived = now()
    if not _is_api(request):
        visit.form = await _parse_form(request, visit.body)
    is_signed = hmac.compare_digest(visit.field("form_key").encode(errors="replace"), visit.form_key.encode())
    if may_be_forged and role != "anyone" and not is_signed:
        raise forged


def _is_cross_site(visit: Visit) -> bool:
    headers = visit.request.headers
    if site := headers.get("Sec-Fetch-Site"):  # not sent over plain HTTP, but to this machine
        return site not in ("same-origin", "none")
    origin = headers.get("Origin")
    own = headers.get("Host"), urlsplit(visit.room.address).netloc
    return origin is not None and origin.partition("://")[2] not in own


async def _read_body(request: Request, limit: int) -> bytes:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit:,} bytes"
    too_large = Refusal(413, f"This is larger than the limit of {size}, so nothing was received.")
    if int(request.headers.get("Content-Length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise Refusal(408, f"The upload took over {UPLOAD_SECONDS} s, so nothing was received.") from None
    return bytes(body)


async def _parse_form(request: Request, body: bytes) -> FormData:
    async def messages() -> AsyncIterator[Message]:
        # In pieces, so that other requests are served while a large form is parsed.
        for start in range(0, len(body), 65536):
            yield {"type": "http.request", "body": body[start : start + 65536], "more_body": True}
            await asyncio.sleep(0)
        yield {"type": "http.request"}

    try:
        again = Request(request.scope, messages().__anext__)
        return await again.form(max_files=_MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=MAX_UPLOAD)
    except (HTTPException, ValueError):
        raise Refusal(400, "This form cannot be read, so nothing was received.") from None


def _refuse(visit: Visit, refusal: Refusal) -> Response:
    response: Response
    if _is_api(visit.request):
        response = JSONResponse({"error": str(refusal)}, refusal.status)
    else:
        template = "sign_in.html" if refusal.status == 401 else "refused.html"
        response = visit.page(
            template,
            refusal.status,
            problem=str(refusal),
            next=visit.origin_page,
            is_form=visit.request.method == "POST",
        )
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    return response


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
