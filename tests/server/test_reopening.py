"""Work that comes after its author could see the answers waits for the instructor."""

import pytest
from classroom import FOUR, SIX, TEN, Classroom
from served_class import Server
from support import HALF_RIGHT, RIGHT, tiny_course

WEEK = "assignments: [{id: week, exercises: [capitals], due: %s, counts: %s}]"


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_an_extension_after_a_release(room):
    tiny_course(room.course)
    room.edit({"course.yaml": "assignments: [{id: week, exercises: [sums], due: 2090-01-01}]"})
    with Server(room.root, room.course) as server:
        for who in ("ada", "bo", "cy"):
            server.submit(who, "sums", HALF_RIGHT)
        room.override("bo", "--extend", "2 days")  # before the release, so bo never sees the answers
        server.post("/class/release", "instructor", assignment="week", released="yes")
        assert "square(7)" in server.get("/attempts/sums/1", "ada").text
        for who in ("ada", "cy", "di"):  # di has no work, and so no feedback
            room.override(who, "--extend", "2 days")
        replies = {who: server.submit(who, "sums", RIGHT).json for who in ("ada", "bo", "cy", "di")}
        assert {who: reply["score"] for who, reply in replies.items()} == {"ada": None, "bo": 5, "cy": None, "di": 5}
        assert "once your instructor accepts it" in replies["ada"]["notes"][0]
        assert "Waits for your instructor" in server.get("/assignments", "ada").text
        assert "could see the answers" in server.get("/class", "instructor").text
        assert "Held until you accept it" in server.get("/class/student?id=ada", "instructor").text

        server.post("/class/override?id=ada", "instructor", action="accept", target="sums")
        assert [server.results("sums")[who]["score"] for who in ("ada", "cy")] == [5, None]
        assert server.submit("ada", "sums", RIGHT + "# again\n").json["score"] is None
        assert server.submit("cy", "sums", HALF_RIGHT).json["score"] == 2  # what they had before


@pytest.mark.parametrize("counts", ["last", "best"])
def test_a_release_that_is_taken_back(room, counts):
    room.edit({"course.yaml": WEEK % ("2090-01-01", counts)})
    with Server(room.root, room.course) as server:
        server.submit("ada", "capitals", FOUR)
        for released in ("yes", "no"):
            server.post("/class/release", "instructor", assignment="week", released=released)
        told = [server.submit(who, "capitals", TEN).json["message"] for who in ("ada", "bo")]
        assert ["once your instructor accepts it" in message for message in told] == [True, False]
    assert [room.totals()[who] for who in ("ada", "bo")] == ["", "10"]
    room.override("ada", "--accept")
    assert room.totals()["ada"] == "10"


def test_a_due_date_that_is_moved_after_it_has_passed(room):
    for due, sheets in (("2090-01-01", {"ada": SIX}), ("2020-01-01", {}), ("2090-01-01", {"ada": TEN, "bo": TEN})):
        room.edit({"course.yaml": WEEK % (due, "last")})
        with Server(room.root, room.course) as server:
            for who, sheet in sheets.items():
                assert server.submit(who, "capitals", sheet).status == 202
    assert [room.totals()[who] for who in ("ada", "bo")] == ["", "10"]


def test_dates_that_are_edited_while_it_runs_apply_at_once(room):
    room.edit({"course.yaml": WEEK % ("2090-01-01", "last")})
    with Server(room.root, room.course) as server:
        server.submit("ada", "capitals", FOUR)
        room.edit({"course.yaml": WEEK % ("2091-01-01", "last")})
        assert "2091-01-01" in server.get("/assignments", "ada").text
        room.edit({"course.yaml": "assignments: ["})
        assert server.submit("ada", "capitals", SIX).status == 202
        assert "could see the answers" not in server.get("/class", "instructor").text
        room.edit({"course.yaml": WEEK % ("2020-01-01", "last")})
        assert "Canberra" in server.get("/attempts/capitals/2", "ada").text
        room.edit({"course.yaml": WEEK % ("2090-01-01", "last")})
        assert server.submit("ada", "capitals", TEN).status == 202
    assert room.totals()["ada"] == ""
