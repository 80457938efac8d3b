"""A teaching team marks by rubric and by shared mistake, and answers regrade requests, on the real server."""

import html
import json
import re
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest
from marking_course import FROM_ZERO, NAMES, RIGHT, ROSTER, address, marking_course, words
from served_class import Server

from grader.server.web.app import ROUTES

WHY = {"exercise": "essay", "task": "why"}
SETTINGS = "assignments:\n  - {id: one, exercises: [essay]}\n  - {id: two, exercises: [lists]}\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("team")
    (root / "roster.csv").write_text(ROSTER)
    with Server(root, marking_course(root, SETTINGS)) as server:
        for id in NAMES:
            write_essay(server, id, f"Reason {id.upper() * 3} <b>.")
        yield server


def write_essay(server, student, why):
    assert server.submit(student, "essay", f"peru: Lima\nwhy: {why}\n").status == 202


def follow(server, who, reply):
    assert reply.status == 303, words(reply)
    return server.get(reply.headers["Location"], who)


def next_answer(server, who):
    return server.get(address("/class/marking/next", **WHY), who).headers["Location"]


def answer_of(server, student):
    page = server.get(address("/class/marking/review", **WHY, names="yes"), "instructor").text
    return html.unescape(re.search(rf'href="([^"]*)&amp;names=yes">{NAMES[student]}', page)[1])


def mark(server, who, path, **fields):
    version = re.search(r'name="version" value="([^"]*)"', server.get(path, who).text)[1]
    return server.post(path, who, version=html.unescape(version), **fields)


def edit_rubric(server, who, **changes):
    path = address("/class/marking/review", **WHY)
    fields = re.findall(r'name="(stamp|text:\w|points:\w)" value="([^"]*)"', server.get(path, who).text)
    return server.post(path, who, **dict(fields) | changes)


def scores(server, exercise, task):
    results = server.results(exercise)
    return {id: next(t["score"] for t in result["tasks"] if t["id"] == task) for id, result in results.items()}


def override_count(server):
    with sqlite3.connect(server.out / "grades.db") as db:
        return db.execute("SELECT count(*) FROM overrides").fetchone()[0]


def test_marking_by_rubric(server):
    first, second = next_answer(server, "ta-a"), next_answer(server, "ta-all")
    assert first != second and first == next_answer(server, "ta-a")
    assert "Assistant A (ta-a) has this answer open" in words(server.get(first, "instructor"))
    page = server.get(first, "ta-a")
    assert "Reason" in page.text and "<b>." not in page.text and "0 of 3 marked" in page.text
    assert "To settle a rivalry" in page.text and not any(name in page.text for name in NAMES.values())

    ada, bo, cy, di = (answer_of(server, id) for id in ("ada", "bo", "cy", "di"))
    saved = mark(server, "ta-a", ada, new_points="1", new_text="No example", comment="Close.")
    assert "Saved 2/3" in words(follow(server, "ta-a", saved))
    mark(server, "ta-a", bo, item="A", score="2,5")
    assert "Kept your comment" in words(follow(server, "ta-a", mark(server, "ta-a", cy, comment="Ask Sam")))
    assert "Ask Sam" in server.get(cy, "instructor").text
    refused = mark(server, "ta-a", cy, score="4", comment="Typed with care")
    assert refused.status == 422 and "from 0 to 3" in refused.text and "Typed with care" in refused.text

    assert "2 marks changed" in words(follow(server, "ta-a", edit_rubric(server, "ta-a", **{"points:A": "2"})))
    mark(server, "ta-b", di, item="A")
    assert "marks in other sections" in edit_rubric(server, "ta-a", **{"points:A": "3"}).text
    assert "changed this rubric meanwhile" in edit_rubric(server, "instructor", stamp="old").text
    clash = server.post(di, "ta-all", version="", score="0")
    assert clash.status == 422 and "Assistant B (ta-b) has given this answer 1" in clash.text

    # Bo keeps his answer. Di changes hers, and Ed does so while a marker reads the old one.
    ed = answer_of(server, "ed")
    server.submit("bo", "essay", "peru: Cusco\nwhy: Reason BOBOBO <b>.\n")
    write_essay(server, "di", "Something else.")
    write_essay(server, "ed", "Something new.")
    assert "has changed that answer since" in words(follow(server, "ta-b", mark(server, "ta-b", ed, score="3")))
    mark(server, "ta-a", cy, score="0")
    mark(server, "ta-b", answer_of(server, "di"), score="3")
    mark(server, "ta-b", answer_of(server, "ed"), score="1")
    edit_rubric(server, "instructor", **{"points:A": "1.5", "text:A": "Gives no example"})
    assert scores(server, "essay", "why") == {"ada": 1.5, "bo": 2, "cy": 0, "di": 3, "ed": 1}
    history = words(server.get("/class/student?id=ada", "ta-a"))
    assert "by Assistant A (ta-a): essay, why: marked 2, with A" in history
    assert "by instructor: essay, why: marked 1.5, with A (rubric changed)" in history
    assert "changed A (-1.5, Gives no example)" in words(server.get("/class/staff", "instructor"))


def test_regrade_requests(server):
    ask = {"target": "essay/why", "text": "See <i>line 2</i>."}
    mark(server, "ta-b", answer_of(server, "ed"), score="1")
    assert server.post("/regrades", "ed", **ask).status == 422
    server.post("/class/release", "instructor", assignment="one", released="yes")
    assert server.post("/regrades", "ed", target="essay/peru", text="It has full marks.").status == 422
    assert "was sent" in words(follow(server, "ed", server.post("/regrades", "ed", **ask)))
    assert "asked already" in server.post("/regrades", "ed", **ask).text

    assert "line 2" not in server.get("/class/requests", "ta-a").text + server.get("/regrades", "di").text
    path = re.search(r'href="(/class/requests/one[^"]*)"', server.get("/class/requests", "ta-b").text)[1]
    page = server.get(path, "ta-b").text
    assert "&lt;i&gt;line 2" in page and "Why build a capital" in page and "To settle a rivalry" in page
    assert "write a reply" in server.post(path, "ta-b", score="2").text
    assert "is now 2/3" in words(follow(server, "ta-b", server.post(path, "ta-b", score="2", reply="Fair point.")))
    assert "has answered it meanwhile" in server.post(path, "instructor", score="0", reply="No.").text
    assert "Fair point. " in (own := words(server.get("/regrades", "ed"))) and "from 1 to 2" in own
    assert scores(server, "essay", "why")["ed"] == 2


def test_the_window_for_a_request_closes(tmp_path):
    from classroom import Classroom

    from grader.gradebook.book import graded_course, read_gradebook
    from grader.gradebook.marking.requests import window_closes
    from grader.gradebook.store import Store

    room = Classroom(tmp_path)
    room.edit({"course.yaml": "regrade_days: 3"})
    room.hand_in({"ada/essay.yaml": "peru: Cusco\nwhy: So.\n"})
    room.grade()
    room.override("ada", "--task", "why", "--score", "1")
    with Store(room.out) as store:
        book = read_gradebook(store, graded_course(store))
    grade, released = book.students[0].grades["essay"], datetime.now(UTC) + timedelta(days=5)
    assert window_closes(book.course, grade, "peru", released) == released + timedelta(days=3)
    marked_late = window_closes(book.course, grade, "why", released - timedelta(days=50))
    assert marked_late == grade.overrides[0].at + timedelta(days=3)


def test_marking_by_shared_mistake(server):
    def hand_in(student, source):
        return server.submit(student, "lists", f"{source}\n\ndef describe():\n    return 'Mine.'\n").json

    # Cy's differs in one item of 60, which the rounded digest of a report does not sample.
    nearly = "def squares(n):\n    return [i * i + (i == 31) for i in range(n)]\n"
    firsts = {
        "ada": FROM_ZERO + "# Quillon",
        "bo": f"# {'long ' * 200}\n{FROM_ZERO}",
        "cy": nearly,
        "di": FROM_ZERO + "#" * 900,
    }
    for student, source in (firsts | {"ed": "def squares(n):\n    return 1 / 0\n"}).items():
        assert "no fault of yours" not in str(hand_in(student, source))
    listed = server.get("/class/mistakes?exercise=lists", "ta-a").text
    [(path, size)] = re.findall(r'href="(/class/mistakes/group[^"]*)">(\d+) students', listed)
    path = html.unescape(path)
    assert size == "2" and "3 students on squares" in server.get("/class/mistakes?exercise=lists", "instructor").text
    assert "needs a comment" in server.post(path, "ta-a", score="3").text
    server.post(path, "ta-a", score="3", comment="Starts at zero.")

    def credited():
        return {
            id: re.search(r"The staff gave this answer (\d)", server.get(f"/class/student?id={id}", "instructor").text)
            for id in NAMES
        }

    assert [id for id, found in credited().items() if found] == ["ada", "bo"]
    receipt = hand_in("cy", "def squares(n):\n    return [(k - 1) ** 2 for k in range(1, n + 1)]\n")
    seen = [
        json.dumps(receipt),
        *(words(server.get(page, "cy")) for page in ("/attempts/lists/2", "/exercises/lists/")),
    ]
    assert receipt["tasks"][0]["score"] == 0 and not any("Starts at zero" in page or "3 / 4" in page for page in seen)
    assert [id for id, found in credited().items() if found] == ["ada", "bo", "cy"]

    server.post(path, "instructor", score="2", comment="Counts from zero.")
    hand_in("bo", RIGHT)
    assert {id: found and found[1] for id, found in credited().items()} == {
        "ada": "2",
        "bo": None,
        "cy": "2",
        "di": "2",
        "ed": None,
    }
    server.post("/class/release", "instructor", assignment="two", released="yes")
    assert "2 of 4: Counts from zero." in words(server.get("/attempts/lists/2", "cy"))

    # Another section's assistant can reach none of it, by any route.
    targets = [answer_of(server, "ada").partition("?")[2], "id=ada&target=essay/why"]
    request = server.post("/class/requests?id=ada", "ta-a", target="essay/why", text="Reason ADAADAADA by mail")
    targets += [request.headers["Location"].partition("?")[2], path.partition("?")[2]]
    before = override_count(server)
    for method, route, role, _ in ROUTES:
        for target in targets if role in ("staff", "instructor") else ():
            fields = {"score": "0", "reason": "x", "action": "score", "reply": "x", "text": "x"}
            reply = server.request(method, f"{route}?{target}", "ta-b", fields if method == "POST" else None)
            assert reply.status < 500 and not re.search("ADAADA|Quillon|quillon|Orlop", reply.text), route
            assert method == "GET" or reply.status in (403, 404, 422), route
    assert override_count(server) == before

    server.post(path, "ta-b", action="take back")
    assert [id for id, found in credited().items() if found] == ["ada", "cy"]
