"""Work that `grade` holds back for the instructor."""

import pytest
from classroom import SIX, TEN, Classroom, read_csv
from quiz_support import DRAWN, DRAWN_KEY, quiz

from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.solution import right_answers
from grader.quizzes.variants import draw


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def hand_in_sheets(room, **variants):
    exercise = quiz(room.course, DRAWN, DRAWN_KEY)
    for student, variant in variants.items():
        paper = draw(exercise, variant)
        room.hand_in({f"{student}/sampler.yaml": write_sheet(exercise, paper, right_answers(exercise, paper))})
    return exercise


def test_a_classmates_sheet_is_held_until_it_is_accepted(room):
    roster = "id,name,email\n" + "".join(f"{id},Made-up {id},{id}@example.edu\n" for id in ("ada", "ben", "cy", "di"))
    hand_in_sheets(room, ada="ada", ben="ada", cy="CY@example.edu", di="Made-up Di")
    said = room.grade("--roster", room.file("roster.csv", roster)).stdout
    assert "someone else's variant (1)" in said and "--accept" in said
    assert room.totals() == {"ada": "6", "ben": "", "cy": "6", "di": "6"}
    assert room.scores("sampler")["ben"] is None
    assert "no work that waits" in room.override("ada", "--accept", exit_code=2).stderr

    assert "6/6, was held back" in room.override("ben", "--accept").stdout
    room.override("ben", "--undo", "accept")
    assert room.totals()["ben"] == ""
    to_do = room.override("--sheet").stdout_bytes
    assert [(row["student"], row["accept"]) for row in read_csv(to_do)] == [("ben", "")]
    decided = read_csv(to_do)[0] | {"accept": "yes"}
    lines = (",".join(f'"{cell}"' for cell in row) for row in (decided, decided.values()))
    room.override("--from", room.file("decided.csv", "\n".join(lines)))
    assert room.totals()["ben"] == "6"

    hand_in_sheets(room, ben="cy")
    room.grade()
    assert room.totals()["ben"] == ""
    room.override("ben", "--score", "0", "--reason", "Copied")
    assert room.totals()["ben"] == "0"


def test_a_question_that_left_its_pool_is_held_and_not_zero(room):
    exercise = hand_in_sheets(room, **{f"s{n}": f"s{n}" for n in range(8)})
    drew_red = {f"s{n}" for n in range(8) if "red" in [q.question.id for q in draw(exercise, f"s{n}").questions]}
    assert 0 < len(drew_red) < 8
    quiz(room.course, DRAWN.replace("red", "pink"), DRAWN_KEY.replace("red", "pink"))
    assert f"lost or gained a question ({len(drew_red)})" in room.grade().stdout
    assert room.totals() == {f"s{n}": "" if f"s{n}" in drew_red else "6" for n in range(8)}
    quiz(room.course, DRAWN, DRAWN_KEY)
    room.grade()
    assert set(room.totals().values()) == {"6"}


def test_a_question_that_was_never_put_to_the_student_is_held(room):
    hand_in_sheets(room, ada="ada")
    quiz(room.course, DRAWN + "  - {id: new, type: text, prompt: New.}\n", DRAWN_KEY + "new: {answer: x}\n")
    assert "ada, sampler: new" in room.grade().stdout
    assert room.totals() == {"ada": ""}
    room.override("ada", "--task", "new", "--score", "1")
    assert room.totals() == {"ada": "7"}


def test_work_that_follows_exported_feedback_is_held(room):
    folder = "Made-up Ada_4101_assignsubmission_file"
    room.hand_in({f"{folder}/capitals.yaml": SIX})
    room.grade("--roster", room.file("worksheet.csv", "Identifier,Full name,Grade\nParticipant 4101,Made-up Ada,\n"))
    room.export("moodle-feedback")
    room.grade()
    assert list(room.totals().values()) == ["6"]
    room.hand_in({f"{folder}/capitals.yaml": TEN})
    assert "could see the answers (1)" in room.grade().stdout
    assert list(room.totals().values()) == [""]
