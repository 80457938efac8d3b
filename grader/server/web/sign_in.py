"""Sign in with a token, and out again."""

from starlette.responses import Response

from grader.server.web.gate import WRONG_TOKEN, cookie_name, count_wrong_token
from grader.server.web.visit import Visit, see


def front_door(visit: Visit) -> Response:
    if visit.person is None:
        return see("sign-in")
    if visit.person.student:
        return see("assignments")
    return see("class") if visit.may_open("/class") else see("class", "marking")


def sign_in_page(visit: Visit) -> Response:
    return visit.page("sign_in.html")


def sign_in(visit: Visit) -> Response:
    token = visit.field("token").rpartition("#")[2].strip().lower()  # the whole link will do too
    if visit.room.tokens.owner(token) is None:
        count_wrong_token(visit)
        return visit.page("sign_in.html", 403, problem=WRONG_TOKEN)
    sessions = visit.room.tokens.sessions
    sessions.end(visit.credential)
    response = see()
    secure = visit.request.url.scheme == "https" or visit.room.address.startswith("https:")
    response.set_cookie(cookie_name(visit.room), sessions.begin(token), httponly=True, samesite="lax", secure=secure)
    return response


def sign_out(visit: Visit) -> Response:
    visit.room.tokens.sessions.end(visit.credential)
    response = see("sign-in")
    response.delete_cookie(cookie_name(visit.room))
    return response
