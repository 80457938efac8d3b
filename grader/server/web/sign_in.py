"""Sign in with a token, and out again."""

from urllib.parse import unquote, urlsplit

from starlette.responses import RedirectResponse, Response
from starlette.routing import Match

from grader.server.tokens import Person
from grader.server.web.gate import WRONG_TOKEN, admits, cookie_name, count_wrong_token
from grader.server.web.visit import Visit, is_local_path, see


def front_door(visit: Visit) -> Response:
    if visit.person is None:
        return see("sign-in")
    if visit.person.student:
        return see("assignments")
    return see("class") if visit.may_open("/class") else see("class", "marking")


def sign_in_page(visit: Visit) -> Response:
    return visit.page("sign_in.html", next="")


def sign_in(visit: Visit) -> Response:
    token = visit.field("token").rpartition("#")[2].strip().lower()  # the whole link will do too
    person = visit.room.tokens.owner(token)
    if person is None:
        count_wrong_token(visit)
        return visit.page("sign_in.html", 403, problem=WRONG_TOKEN, next=visit.field("next"))
    sessions = visit.room.tokens.sessions
    sessions.end(visit.credential)
    response = RedirectResponse(_page_to_return_to(visit, person), 303)
    secure = visit.request.url.scheme == "https" or visit.room.address.startswith("https:")
    response.set_cookie(cookie_name(visit.room), sessions.begin(token), httponly=True, samesite="lax", secure=secure)
    return response


def sign_out(visit: Visit) -> Response:
    visit.room.tokens.sessions.end(visit.credential)
    response = see("sign-in")
    response.delete_cookie(cookie_name(visit.room))
    return response


def _page_to_return_to(visit: Visit, person: Person) -> str:
    """Only ever one of this server's own pages, and one that this person may open."""
    address, app = visit.field("next"), visit.request.app
    if is_local_path(address):
        scope = {"type": "http", "method": "GET", "path": unquote(urlsplit(address).path)}
        for route in app.routes:
            if route.matches(scope)[0] == Match.FULL and admits(app.state.roles[route.path], person):
                return address
    return "/"
