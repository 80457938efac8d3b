"""Marks and rubrics by spreadsheet."""

import csv
import io
import random

import pytest
from classroom import ESSAY, Classroom, read_csv
from marking_course import LISTS, RIGHT

from grader.errors import UserError
from grader.gradebook.marking.rubrics import Rubric

RUBRIC = 'task,points,text\nwhy,-1,No example\nwhy,"-0,5",=Too short\n'


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in({f"{id}/essay.yaml": ESSAY for id in ("ada", "bo", "cy")})
    room.grade()
    room.override("--rubrics-from", room.file("rubric.csv", RUBRIC))
    return room


def printed(room, option):
    return read_csv(room.override(option).stdout_bytes)


def send_back(room, rows, option="--from", **expected):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return room.override(option, room.file("edited.csv", text.getvalue().encode()), **expected).output


def test_marks_follow_their_rubric_and_a_comment_waits_for_its_score(room):
    ada, bo, cy = printed(room, "--sheet")
    send_back(room, [ada | {"rubric": "a, b"}, bo | {"rubric": "No example", "score": "2.5"}, cy | {"reason": "- Hm"}])
    assert room.scores("essay") == {"ada": 3.5, "bo": 4.5, "cy": None}
    assert [row["reason"] for row in printed(room, "--sheet")] == ["'- Hm"]
    assert "Nothing new" in send_back(room, printed(room, "--marks"))
    assert "0 marks changed" in send_back(room, printed(room, "--rubrics"), "--rubrics-from")
    first, _ = printed(room, "--rubrics")
    assert "2 marks changed" in send_back(room, [first | {"points": "-2"}], "--rubrics-from")
    assert room.scores("essay") == {"ada": 2.5, "bo": 3.5, "cy": None}
    send_back(room, [printed(room, "--marks")[0] | {"rubric": "B"}])
    assert room.results()[0]["tasks"][1]["feedback"] == "=Too short (-0.5)"
    assert room.scores("essay")["ada"] == 4.5


def test_an_old_sheet_does_not_mark_a_new_answer(room):
    ada, bo, _ = printed(room, "--sheet")
    room.hand_in({"ada/essay.yaml": "peru: Lima\nwhy: Other.\n", "bo/essay.yaml": ESSAY.replace("Lima", "Cusco")})
    room.grade()
    assert "ada has changed their answer" in send_back(room, [ada | {"score": "3"}, bo | {"score": "3"}])
    assert room.scores("essay") == {"ada": None, "bo": 3, "cy": None}


def test_a_changed_item_does_not_bring_back_a_mark_that_was_replaced(room):
    room.override("ada", "--task", "why", "--items", "A")
    room.hand_in({"ada/essay.yaml": f"# again\n{ESSAY}"})
    room.grade()
    room.override("ada", "--task", "why", "--items", "B")
    room.override("--rubrics-from", room.file("new.csv", "task,item,points,text\nwhy,A,-3,No example\n"))
    assert room.scores("essay")["ada"] == 4.5


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("why,A,1,No example", "takes points off full marks"),
        ("why,,-4,All wrong", "the question has 3"),
        ("peru,,-1,Wrong city", "no question that a person marks"),
        ("why,,one,Vague", "must be a number"),
        ("why,7,-1,Vague", "one letter"),
    ],
)
def test_a_bad_rubric_changes_nothing(room, row, cause):
    before = printed(room, "--rubrics")
    sheet = room.file("bad.csv", f"task,item,points,text\nwhy,B,-2,Short\n{row}\n")
    output = room.override("--rubrics-from", sheet, exit_code=2).output
    assert cause in output and "line 3" in output and printed(room, "--rubrics") == before


def test_letters_are_read_however_they_are_typed():
    rng, rubric = random.Random(15), Rubric()
    for number in range(8):
        rubric.put("", "1", f"Item {number}", 10)
    for _ in range(300):
        letters = rng.sample("ABCDEFGH", rng.randint(1, 5))
        typed = rng.choice(["", " ", ", ", ";", "; ", "+", " and "]).join(map(rng.choice([str.lower, str]), letters))
        assert rubric.read_letters(typed) == sorted(letters)
        with pytest.raises(UserError):
            rubric.read_letters(f"{typed} {rng.choice('XYZ1')}")


def test_a_teams_answer_is_marked_once(tmp_path):
    room = Classroom(tmp_path)
    room.edit(LISTS)
    room.hand_in({"ada/lists.py": f"{RIGHT}\n\ndef describe():\n    return 'Ours.'\n"})
    room.grade("--roster", room.file("roster.csv", "id,group\nada,red\nbo,red\n"))
    [row] = printed(room, "--sheet")
    send_back(room, [row | {"score": "1"}])
    assert room.scores("lists") == {"ada": 5, "bo": 5}
