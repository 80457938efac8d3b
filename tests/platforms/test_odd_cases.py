"""Each platform's odd cases, from its download to its upload. Every student here is made up."""

import io
import zipfile
from datetime import UTC, datetime

import pytest
from classroom import LATE_POLICY, SIX, TEN, Classroom, blackboard, read_csv
from support import RIGHT, tiny_course

HEADER = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Due date"
DONE, EARLY, LATE = "Submitted for grading", '"13 September 2026, 9:05 PM"', '"16 September 2026, 9:05 PM"'
OWN_DATE = "Thursday, 17 September 2026, 11:59 PM"
CANVAS = "Student,ID,Section,group\nAda Ek,4101,A,{0}\nBo Li,4102,A,{0}\nCy Ng,1,A,\n"


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.edit({"course.yaml": LATE_POLICY})
    return room


def grade(room, roster, files, exit_code=0):
    room.hand_in(files, replace=True)
    room.grade("--roster", room.file("roster.csv", roster.encode()), exit_code=exit_code)
    return room.totals()


def row(number, name, status=DONE, time=EARLY, due="-"):
    return f'\nParticipant {number},{name},{name.split()[0]}@example.edu,"{status}",,10,{time},"{due}"'


def moodle(*senders):
    return {f"{sender}_assignsubmission_file/capitals.yaml": TEN for sender in senders}


def test_moodles_own_dates_count_and_drafts_are_held(room):
    files = moodle("Ada Ek_1", "Bo Li_2", "Cy Ng_3", "Di Oz_4")
    others = row(2, "Bo Li", time=LATE, due=OWN_DATE) + row(3, "Cy Ng", time=LATE)
    others += row(4, "Di Oz", "Draft (not submitted)")
    extended = row(1, "Ada Ek", f"{DONE} - Extension granted until: {OWN_DATE}", LATE)
    assert grade(room, HEADER + extended + others, files, exit_code=1) == {"1": "10", "2": "10", "3": "8", "4": ""}
    assert grade(room, HEADER + row(1, "Ada Ek", time=LATE) + others, files, exit_code=1)["1"] == "8"


def test_another_worksheet_is_filled_by_address_and_dated_now(room):
    grade(room, HEADER + row(1, "Ada Ek"), moodle("Ada Ek_1"))
    other = room.file("other.csv", HEADER + row(9, "Zed Wu"))
    assert "No row" in room.export("moodle", "--roster", other, exit_code=2).stderr
    other = room.file("other.csv", HEADER + row(1, "Zed Wu") + row(9, "Ada Ek"))
    [filled] = read_csv(room.export("moodle", "--roster", other).stdout_bytes)
    assert (filled["Identifier"], filled["Grade"]) == ("Participant 9", "10")
    assert (datetime.now(UTC) - datetime.fromisoformat(filled["Last modified (grade)"])).total_seconds() < 60
    assert grade(room, HEADER + row(9, "Ada Ek"), moodle("Ada Ek_9")) == {"1": "10"}


def test_a_moodle_team_gets_one_page_by_its_group_id(room):
    tiny_course(room.course)
    roster = f"{HEADER},Group{row(1, 'Ada Ek')},Red{row(2, 'Bo Li')},Red"
    assert grade(room, roster, {"Red_55_assignsubmission_file/sums.py": RIGHT}) == {"1": "5", "2": "5"}
    pages = zipfile.ZipFile(io.BytesIO(room.export("moodle-feedback").stdout_bytes))
    assert pages.namelist() == ["Red_55_assignsubmission_file_/feedback.html"]
    assert b"Ada Ek" not in pages.read(pages.namelist()[0])


@pytest.mark.parametrize(
    ("name", "group", "totals"),
    [
        ("team_1_4101_880012_capitals.yaml", "Team_1", {"4101": "10", "4102": "", "1": "0"}),
        ("adasteam_4101_880012_capitals.yaml", "", {"4101": "10", "4102": "", "1": ""}),
        ("ek_ada4101_question_555_880012_capitals.yaml", "", {"4101": "10", "4102": "0", "1": "0"}),
    ],
)
def test_canvas_groups_and_quiz_uploads(room, name, group, totals):
    assert grade(room, CANVAS.format(group), {name: TEN}, exit_code=int("" in totals.values())) == totals


def test_brightspace_with_a_student_number(room):
    files = {"60120-204001 - N0123456 - Ada Ek- 14 September, 2026 905 PM - capitals.yaml": TEN}
    assert grade(room, "id,name\nN0123456,Ada Ek\nN7,Ada Ek", files) == {"N0123456": "10", "N7": "0"}


def test_names_match_in_plain_letters_and_a_nickname_is_held(room):
    files = {f"{name}/capitals.yaml": TEN for name in ("Lucja Zolw", "Dang", "IŞIL", "Bob Smith")}
    roster = "id,name\n1,Łucja Żółw\n2,Đặng\n3,Işıl\n4,Robert Smith"
    assert grade(room, roster, files, exit_code=1) == {"1": "10", "2": "10", "3": "10", "4": ""}


def test_work_in_a_text_box_is_held_even_after_an_earlier_file(room):
    receipt = blackboard("ada", "2026-09-14-10-00-00", "")[:-1] + ".txt"
    files = {blackboard("ada", "2026-09-13-10-00-00"): SIX, receipt: f"Submission Field:\n<p>{TEN}</p>"}
    assert grade(room, "id\nada", files, exit_code=1) == {"ada": ""}
