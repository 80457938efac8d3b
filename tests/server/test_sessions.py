"""A browser's session is not the token: it ends, and the token goes on."""

import sqlite3
import time
from contextlib import closing

from classroom import Classroom
from served_class import Server

from grader.gradebook.store import Store
from grader.server import sessions
from grader.server.tokens import Person, Tokens


def sign_in(server, who):
    return {"Cookie": server.post("/sign-in", None, token=server.token(who)).headers["Set-Cookie"].partition(";")[0]}


def works(server, cookie):
    return server.request("GET", "/assignments", headers=cookie).status == 200


def test_a_session_ends_on_signing_out_on_a_new_token_and_in_time(tmp_path):
    course = Classroom(tmp_path).course
    with Server(tmp_path, course) as server:
        left, kept, replaced, idle = (sign_in(server, who) for who in ("ada", "ada", "bo", "cy"))
        name, _, key = kept["Cookie"].partition("=")
        assert not works(server, {"Cookie": f"{name}={server.token('ada')}"})
        assert not works(server, {"Authorization": f"Bearer {key}"})
        assert key.encode() not in (server.out / "grades.db").read_bytes()
        server.request("POST", "/sign-out", headers=left)
        server.post("/class/token?id=bo", "instructor")
        assert [works(server, cookie) for cookie in (left, kept, replaced, idle)] == [False, True, False, True]
        assert "Your session has ended" in server.request("GET", "/assignments", headers=left).text
        assert server.get("/assignments", "ada").status == 200
    with closing(sqlite3.connect(server.out / "grades.db")) as db, db:
        cys = "SELECT hash FROM tokens WHERE student = 'cy'"
        db.execute(f"UPDATE sessions SET expires = expires - ? WHERE token = ({cys})", [sessions.IDLE_SECONDS])
    with Server(tmp_path, course, "--url", server.url) as server:
        assert [works(server, cookie) for cookie in (left, kept, replaced, idle)] == [False, True, False, False]


def test_use_keeps_a_session_alive_and_a_token_has_only_so_many(tmp_path, monkeypatch):
    with Store(tmp_path, create=True) as store:
        tokens = Tokens(store, None, "")
        token = tokens.instructor_file.read_text().split()[0]
        keys = [tokens.sessions.begin(token) for _ in range(25)]
        assert sum(bool(tokens.signed_in(key)) for key in keys) == 20
        start = time.time()
        monkeypatch.setattr(time, "time", lambda: start + 0.9 * sessions.IDLE_SECONDS)
        tokens.sessions.renew(keys[-1])
        monkeypatch.setattr(time, "time", lambda: start + 1.1 * sessions.IDLE_SECONDS)
        assert [tokens.signed_in(key) for key in keys[-2:]] == [None, Person(None)]
