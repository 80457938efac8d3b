"""`grader override`, one at a time and from a spreadsheet."""

from datetime import date, datetime

import openpyxl
import pytest
from classroom import ESSAY, LATE_POLICY, SIX, TEN, Classroom, read_csv
from hypothesis import given
from hypothesis import strategies as st

from grader.course.load import load_course
from grader.errors import UserError
from grader.gradebook.book import read_gradebook
from grader.gradebook.overrides import Decision, Decisions
from grader.gradebook.store import Store


def graded(root):
    room = Classroom(root)
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({"007/capitals.yaml": SIX, "007/essay.yaml": ESSAY, "ben/capitals.yaml": TEN})
    room.grade()
    return room


@pytest.fixture
def room(tmp_path):
    return graded(tmp_path)


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("untouched"))


def test_a_written_answer_is_held_until_it_is_marked(room):
    assert room.scores("essay")["007"] is None and room.totals()["007"] == ""
    assert "007: 10.5/15" in room.override("007", "--task", "why", "--score", "2.5").stdout
    assert room.scores("essay")["007"] == 4.5 and room.totals()["007"] == "10.5"


def test_marks_follow_the_text_that_was_marked(room):
    room.override("007", "--task", "why", "--score", "3")
    room.hand_in({"007/essay.yaml": ESSAY.replace("Lima", "Cusco")})
    room.grade()
    assert room.scores("essay")["007"] == 3
    room.hand_in({"007/essay.yaml": "peru: Lima\nwhy: No idea.\n"})
    assert "Written answers to mark (1)" in room.grade().stdout
    assert room.scores("essay")["007"] is None


def test_an_override_from_before_new_work_stands_and_is_pointed_out(room):
    score = ["007", "--task", "australia", "--score", "1", "--reason", "close"]
    room.override(*score)
    room.hand_in({"007/capitals.yaml": TEN})
    assert "australia was set to 1 before this work came in" in room.grade().stdout
    assert room.scores()["007"] == 7
    room.override(*score)
    assert "before this work" not in room.grade().stdout


def test_an_override_of_a_task_that_is_gone_is_pointed_out(room):
    room.override("007", "--task", "australia", "--score", "1", "--reason", "close")
    for name in ("exercises/capitals/exercise.yaml", "solutions/capitals/key.yaml"):
        room.edit({name: (room.course / name).read_text().replace("australia", "oz")})
    assert "the task australia is gone" in room.grade().stdout
    room.override("007", "--task", "australia", "--undo", "score")
    assert "is gone" not in room.grade().stdout


def test_zero_is_a_score_and_history_keeps_every_step(room):
    room.override("ben", "--task", "canada", "--score", "0", "--reason", "copied")
    assert room.scores()["ben"] == 4
    room.override("ben", "--task", "canada", "--score", "3", "--reason", "appeal")
    room.override("ben", "--task", "canada", "--undo", "score", "--reason", "cleared")
    assert room.scores()["ben"] == 10
    history = room.override("ben").stdout.splitlines()
    assert [line.split("canada: ")[1] for line in history] == [
        "score set to 0 (copied)",
        "score set to 3 (appeal)",
        "score undone (cleared)",
    ]


def test_a_given_time_outlasts_a_change_to_a_file_that_has_none(room):
    room.override("ben", "--handed-in", "2026-09-15 12:00")
    assert room.rows()["ben"]["notes"] == "capitals: late, 10% off; essay: missing"
    room.hand_in({"ben/capitals.yaml": TEN + "# tidied\n"})
    room.grade()
    assert room.totals()["ben"] == "9"


def test_an_excused_exercise_leaves_the_total(room):
    room.override("ben", "--exercise", "essay", "--excuse")
    row = room.rows()["ben"]
    assert (row["essay"], row["total"], row["max_total"], row["percent"]) == ("EX", "10", "10", "100")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bem --excuse", "Did you mean 'ben'?"),
        ("ben --task canada --score 7 --reason r", "from 0 to 6"),
        ("ben --task canada --score -1 --reason r", "from 0 to 6"),
        ("ben --task canada --score nan --reason r", "from 0 to 6"),
        ("ben --task canada --score 3/10 --reason r", "from 0 to 6"),
        ("ben --task canada --score 3", "needs a reason"),
        ("ben --task kanada --score 3 --reason r", "Did you mean 'canada'?"),
        ("ben --score 3 --reason r", "say which exercise"),
        ("ben --task canada --excuse", "cannot be excused"),
        ("ben --extend 10/11/2026", "could be 11 October or 10 November"),
        ("ben --extend 2026-09-01", "is before capitals is due"),
        ("ben --handed-in 2026-09-15", "no time of day"),
        ("ben --undo excuse", "no excusal to undo"),
        ("ben --task canada", "Say what to change"),
        ("--excuse", "Name the STUDENT"),
    ],
)
def test_a_bad_override_is_refused_with_its_cause(untouched, arguments, cause):
    assert cause in untouched.override(*arguments.split(), exit_code=2).stderr
    assert untouched.override().stdout == "No overrides yet.\n"


def test_the_printed_sheet_can_be_filled_in_and_read_twice(room):
    [row] = read_csv(room.override("--sheet").stdout_bytes)
    assert (row["task"], row["answer"], row["out_of"]) == ("why", "Two cities could not agree.", "3")
    # As a spreadsheet in a European locale saves it: semicolons, a decimal comma, no leading zeros.
    row |= {"student": "7", "score": "2,5"}
    sheet = room.file("marks.csv", f"Marks\n\n{';'.join(row)}\n{';'.join(row.values())}\n")
    room.override("--from", sheet)
    assert room.scores("essay")["007"] == 4.5
    assert "Nothing new" in room.override("--from", sheet).stdout


def test_a_workbook_with_every_kind_of_override(room):
    book = openpyxl.Workbook()
    for row in (
        ["Student ID", "Exercise", "Task", "Score", "Extension", "Handed in", "Excused", "Reason"],
        ["007", None, "why", 3],
        ["007", "capitals", None, None, date(2026, 9, 15), datetime(2026, 9, 16, 12, 0)],
        ["ben", None, None, None, None, None, "Yes", "ill"],
    ):
        book.active.append(row)
    book.save(room.root / "changes.xlsx")
    room.override("--from", room.root / "changes.xlsx")
    assert room.totals() == {"007": "10.4", "ben": ""}


@pytest.mark.parametrize(
    ("last_row", "cause"),
    [("nobody,why,1", "no student has the id"), ("007,why,1", "contradicts an earlier row")],
)
def test_one_bad_row_changes_nothing(untouched, last_row, cause):
    sheet = untouched.file("marks.csv", f"student,task,score\n007,why,3\n{last_row}\n")
    error = untouched.override("--from", sheet, exit_code=2).stderr
    assert "marks.csv, line 3" in error and cause in error
    assert untouched.override().stdout == "No overrides yet.\n"


@pytest.fixture(scope="module")
def book(untouched):
    with Store(untouched.out) as store:
        return read_gradebook(store, load_course(untouched.course))


@given(st.text() | st.text("0123456789.,/ -e"))
def test_any_typed_score_is_in_range_or_refused(book, typed):
    decisions = Decisions(book)
    try:
        decisions.add(Decision(student="ben", task="canada", score=typed, reason="r"))
    except UserError as error:
        assert "from 0 to 6" in str(error)
    assert all(0 <= override.score <= 6 for override in decisions.new)
