"""grades.db under threads, faults and other versions."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from classroom import FOUR, LATE_POLICY, TEN, Classroom
from support import tiny_course

from grader.course.load import load_course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.book import read_gradebook
from grader.gradebook.database import VERSION
from grader.gradebook.store import Store
from grader.server.timetable import Timetable
from grader.server.tokens import Tokens
from grader.submissions.roster import parse_roster
from grader.submissions.submission import Submission


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in({"ada/capitals.yaml": "australia: Sydney\n"})
    room.grade()
    return room


def test_an_attempt_is_kept_before_it_is_graded(room):
    arrived = now()
    with Store(room.out) as store:
        store.receive("ada", "capitals", Submission(TEN, "capitals.yaml"), arrived)
    with Store(room.out) as store:
        grade = read_gradebook(store, load_course(room.course), student="ada").students[0].grades["capitals"]
    assert (grade.attempt.handed_in, grade.result.status, grade.points) == (arrived, "not_graded", None)
    room.grade()
    assert room.scores() == {"ada": 10}


def test_threads_and_connections_cannot_pass_a_limit_together(room):
    def try_to_submit(store):
        with store.writing():
            if len(store.arrivals("ada", "capitals")) < 10:
                return store.receive("ada", "capitals", Submission(TEN, "capitals.yaml"), now())
        return None

    with Store(room.out) as one, Store(room.out) as other, ThreadPoolExecutor(8) as pool:
        assert len(list(filter(None, pool.map(try_to_submit, [one, other] * 20)))) == 9


def test_a_submission_comes_back_whole_and_its_data_is_kept_once(tmp_path):
    helpers = {"util.py": b"x = 1", "data/big.csv": bytes(range(256)) * 1000}
    sent = [Submission(f"n = {n}", "work.py", helpers, [(1, 2)], ["renamed"]) for n in range(20)]
    with Store(tmp_path, create=True) as store:
        assert [store.submission(store.save_submission(one)) for one in sent] == sent
    assert (tmp_path / "grades.db").stat().st_size < 2 * 256_000


def test_a_full_disk_is_an_error_and_keeps_no_half(room):
    with Store(room.out) as store:
        with store.reading() as db:
            db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(UserError, match="full"):
            store.receive("ada", "capitals", Submission("x" * 500_000, "capitals.yaml"), now())
        assert len(store.arrivals("ada", "capitals")) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [(f"user_version = {VERSION + 1}", "newer grader"), ("application_id = 0", "another program")],
)
def test_a_database_that_is_not_ours_to_change_is_refused(room, change, cause):
    with closing(sqlite3.connect(room.out / "grades.db")) as db:
        db.execute(f"PRAGMA {change}")
    assert cause in room.grade(exit_code=2).stderr


def test_a_damaged_database_is_named_and_left_alone(room):
    room.file("out/grades.db", "not a database, " * 100)
    assert "grades.db cannot be used" in room.grade(exit_code=2).stderr
    assert (room.out / "grades.db").read_text() == "not a database, " * 100


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: b"", "it is empty"),
        (lambda whole: whole[:1], "it is empty"),
        (lambda whole: whole[:-100], "cut short"),
        (lambda whole: whole[:-4096], "cut short"),
        (lambda whole: whole[:8192].ljust(len(whole), b"\0"), "damaged"),
    ],
)
def test_a_failed_copy_is_refused_and_nothing_is_written(room, damage, cause):
    def contents():
        return {path: path.read_bytes() for path in room.out.rglob("*") if path.is_file()}

    room.file("out/grades.db", damage((room.out / "grades.db").read_bytes()))
    before, roster = contents(), room.file("roster.csv", "id\nada\n")
    for run in (
        room.grade(exit_code=2),
        room.export("csv", exit_code=2),
        room.override("ada", "--excuse", exit_code=2),
        room.run("serve", "--roster", roster, "--out", room.out, "--course", room.course, "--port", 0, exit_code=2),
    ):
        assert "grades.db cannot be used" in run.stderr and cause in run.stderr
    assert contents() == before


def test_a_grade_stands_until_it_is_graded_again(room, monkeypatch):
    room.hand_in({"ada/capitals.yaml": TEN})
    room.grade()
    room.edit({"solutions/capitals/key.yaml": "australia: {answer: Sydney}\ncanada: {answer: Ottawa}\n"})
    with monkeypatch.context() as patch:
        patch.setattr("grader.gradebook.run.grade_waiting", lambda *_: None)  # as if it were killed there
        assert "Grades that wait for a regrade" in room.grade().stdout
    assert room.scores() == {"ada": 10}
    assert "wait for a regrade" not in room.grade().stdout
    assert room.scores() == {"ada": 6}


def test_a_version_1_gradebook_opens_whole(tmp_path):
    """Later releases must keep passing this, with the dump as it is."""
    room = Classroom(tmp_path)
    tiny_course(room.course)
    room.edit({"course.yaml": LATE_POLICY})
    room.out.mkdir()
    with closing(sqlite3.connect(room.out / "grades.db")) as db:
        db.executescript(Path(__file__).with_name("grades_v1.sql").read_text(encoding="utf-8"))
    course = load_course(room.course)

    with Store(room.out) as store:
        zoe, ben, cy = read_gradebook(store, course).students
        assert store.settings().class_list().find("zm@example.edu").id == zoe.id == "007"
        sums = zoe.grades["sums"].attempt
        assert store.submission(sums.digest).helpers == {"tools.py": b"TWO = 2\n", "rates.csv": b"rate\n1\n"}
        assert Timetable(course, store).released(course.assignments[0])
        assert Tokens(store, parse_roster(f"id\n{zoe.id}".encode(), "roster.csv"), "").owner("a" * 32).student == zoe.id
    assert [(student.name, student.points) for student in (zoe, ben, cy)] == [
        ("Zoë Müller", 12),
        ("Ben", 11),
        ("Cy", None),
    ]
    capitals = zoe.grades["capitals"]
    assert [attempt.submission.source for attempt in capitals.attempts] == [FOUR, TEN]
    assert (capitals.late.percent, capitals.exported.points, len(capitals.attempt.gradings)) == (10, 9, 2)
    assert (sums.result.tasks[1].mistake, sums.result.tasks[1].checks[0].call) == ("adds", "square(7)")
    kinds = [override.kind for student in (zoe, ben) for override in student.overrides]
    assert kinds == ["score", "excusal", "excusal", "extension", "handed_in"]
    assert "work.zip" in cy.grades["capitals"].attempt.problem

    room.override("ben", "--excuse", "--course", room.course)
    assert room.totals() == {"007": "12", "ben": "", "cy": ""}
