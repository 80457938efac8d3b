"""From each platform's download to its upload."""

import io
import shutil
import zipfile

import pytest
from classroom import ESSAY, FOUR, LATE_POLICY, SIX, TEN, Classroom, blackboard, read_csv
from support import write

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 0 (54),Week 1 (55)
    Points Possible,,,,,5.00,20.00
"Twin, Zoë",41,007,zt1,A,5,
"Twin, Zoë",42,008,zt2,A,4,
"""
MOODLE = """Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 71,Zoë Twin,Submitted for grading,,20.00,"Monday, 14 September 2026, 9:05 PM",-
Participant 72,Zoë Twin,Submitted for grading,,20.00,"Tuesday, 15 September 2026, 9:05 PM",-
"""
BLACKBOARD = """"Last Name","First Name","Username","Week 1 [Total Pts: 20 Score] |77"
"Twin","Zoë","zt1",""
"Twin","Zoë","zt2",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Week 1 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#007,#zt1,Twin,Zoë,,#
#008,#zt2,Other,Zoë,,#
"""
# In each, the first student has 10 of 10 in time, and the second 6 of 10 a day late.
TRIPS = {
    "moodle": (
        MOODLE,
        {
            "Zoë Twin_71_assignsubmission_file/capitals.yaml": TEN,
            "Zoë Twin_72_assignsubmission_file/capitals.yaml": SIX,
        },
        "Identifier",
        {"Participant 71": "20", "Participant 72": "10.8"},
    ),
    "blackboard": (
        BLACKBOARD,
        {
            blackboard("zt1", "2026-09-13-21-05-00"): FOUR,
            blackboard("zt1", "2026-09-14-21-05-00"): TEN,
            blackboard("zt2", "2026-09-15-21-05-00"): SIX,
        },
        "Username",
        {"zt1": "20", "zt2": "10.8"},
    ),
    "brightspace": (
        BRIGHTSPACE,
        {
            "61-20 - Zoë Twin - Sep 14, 2026 115 PM/capitals.yaml": FOUR,
            "61-20 - Zoë Twin - Sep 14, 2026 905 PM/capitals.yaml": TEN,
            "62-20 - Zoë Other - Sep 15, 2026 905 PM/capitals.yaml": SIX,
        },
        "OrgDefinedId",
        {"#007": "20", "#008": "10.8"},
    ),
}
CANVAS_FILES = {"twinzoë_41_881_capitals-1.yaml": TEN, "twinzoë_LATE_42_882_capitals.yaml": SIX}


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.edit({"course.yaml": LATE_POLICY})
    return room


def grade_zip(room, roster, files):
    room.hand_in(files)
    download = shutil.make_archive(room.root / "submissions", "zip", room.inbox)
    return room.grade("--roster", room.file("roster.csv", roster.encode()), inbox=download)


def uploaded(run, key):
    rows = read_csv(run.stdout_bytes)
    [column] = [header for header in rows[0] if header == "Grade" or header.startswith("Week")]
    return {row[key]: row[column] for row in rows if row[key]}


@pytest.mark.parametrize("platform", TRIPS)
def test_round_trip_scales_and_applies_the_late_policy(room, platform):
    roster, files, key, expected = TRIPS[platform]
    grade_zip(room, roster, files)
    (room.root / "roster.csv").unlink()
    assert uploaded(room.export(platform), key) == expected


def test_a_late_mark_with_no_time_is_held_back_until_the_time_is_given(room):
    assert "Marked late, with no time (1)" in grade_zip(room, CANVAS, CANVAS_FILES).stdout
    held = room.export("canvas")
    assert uploaded(held, "ID") == {"41": "20"} and "1 held back (marked late" in held.stderr

    [row] = read_csv(room.override("--sheet").stdout_bytes)
    room.override("--from", room.file("times.csv", f'student,handed_in\n{row["student"]},"Sep 15, 2026 9:05pm"\n'))
    assert uploaded(room.export("canvas"), "ID") == {"41": "20", "42": "10.8"}

    grade_zip(room, CANVAS, {"twinzoë_LATE_42_882_capitals.yaml": TEN})
    assert uploaded(room.export("canvas"), "ID") == {"41": "20"}, "that time was for the earlier work"


def test_a_time_past_the_cut_off_leaves_the_punctual_attempt_standing(room):
    grade_zip(room, CANVAS, {"twinzoë_42_881_capitals.yaml": SIX})
    room.hand_in({}, replace=True)
    grade_zip(room, CANVAS, {"twinzoë_LATE_42_882_capitals.yaml": TEN})
    room.override("42", "--handed-in", "2026-09-30 10:00")
    assert room.totals() == {"41": "0", "42": "6"}
    room.override("42", "--undo", "handed-in")
    assert room.totals() == {"41": "0", "42": ""}


def test_the_policy_is_the_one_in_force_at_export(room):
    grade_zip(room, CANVAS, CANVAS_FILES)
    room.edit({"course.yaml": LATE_POLICY.partition("late:")[0]})
    room.override("007", "--excuse")
    assert uploaded(room.export("canvas"), "ID") == {"41": "EX", "42": "12"}


def test_a_folder_with_two_assignments_exports_one(room):
    weeks = "[{id: Week 0, exercises: [essay]}, {id: Week 1, exercises: [capitals]}]"
    room.edit({"course.yaml": f"assignments: {weeks}"})
    grade_zip(room, CANVAS, CANVAS_FILES | {"twinzoë_41_883_essay.yaml": ESSAY})
    assert "Say which with --assignment" in room.export("canvas", "--column", "Week 1", exit_code=2).stderr
    assert uploaded(room.export("canvas", "--assignment", "Week 1"), "ID") == {"41": "20", "42": "12"}
    unmarked = room.export("canvas", "--assignment", "Week 0")
    assert uploaded(unmarked, "ID") == {"42": "0"} and "1 held back (a written answer" in unmarked.stderr


def test_part_of_an_assignment_is_not_exported_as_the_whole(room):
    room.edit({"course.yaml": "assignments: [{id: Week 1, exercises: [capitals, essay]}]"})
    room.hand_in({"41/capitals.yaml": TEN})
    room.grade("--assignment", "Week 1", "--only", "capitals")
    roster = ["--roster", room.file("roster.csv", CANVAS.encode())]
    assert "essay of Week 1 has not been graded" in room.export("canvas", *roster, exit_code=2).stderr
    assert "no roster to fill in" in room.export("canvas", "--only", "capitals", exit_code=2).stderr
    assert uploaded(room.export("canvas", "--only", "capitals", *roster), "ID") == {"41": "20"}


def test_nor_is_it_where_nobody_handed_the_rest_in(room):
    room.edit({"course.yaml": "assignments: [{id: Week 1, exercises: [capitals, essay]}]"})
    grade_zip(room, CANVAS, CANVAS_FILES)
    assert "essay of Week 1 has not been graded" in room.export("canvas", exit_code=2).stderr
    assert uploaded(room.export("canvas", "--column", "Week 1"), "ID") == {"41": "20", "42": "12"}


def test_with_no_assignment_the_exercises_title_finds_the_column(room):
    room.edit({"course.yaml": "title: Geography"})
    grade_zip(room, CANVAS.replace("Week 1", "Capitals"), CANVAS_FILES)
    assert [row["Capitals (55)"] for row in read_csv(room.export("canvas").stdout_bytes)] == [
        "20",
        "20",
        "12",
    ]


def test_feedback_goes_back_to_moodle(room):
    roster, files, *_ = TRIPS["moodle"]
    grade_zip(room, roster, files)
    pages = zipfile.ZipFile(io.BytesIO(room.export("moodle-feedback").stdout_bytes))
    assert [name.split("_")[1] for name in pages.namelist()] == ["71", "72"]
    assert pages.read(pages.namelist()[1]) == (room.out / "feedback/72.html").read_bytes()
    assert "Give the latest as --roster" in room.grade(exit_code=2).stderr


def test_a_course_that_has_moved_must_be_named(room):
    grade_zip(room, CANVAS, CANVAS_FILES)
    moved = room.course.rename(room.root / "elsewhere")
    assert "Name the course with --course" in room.export("canvas", exit_code=2).stderr
    assert uploaded(room.export("canvas", "--course", moved), "ID") == {"41": "20"}


def two_moodle_weeks(room, second_address="ada@example.edu"):
    """One made-up student hands in `capitals`, and then `essay`. Gives the second run, and both worksheets."""
    room.edit({"course.yaml": "assignments: [{id: one, exercises: [capitals]}, {id: two, exercises: [essay]}]"})
    head, sheets = "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n", []
    for number, address, file, text in ((71, "ada@example.edu", "capitals", TEN), (81, second_address, "essay", ESSAY)):
        row = f"Participant {number},Ada Ek,{address},Submitted for grading,,10\n"
        sheets.append(room.file(f"worksheet{number}.csv", (head + row).encode()))
        inbox = write(room.root / file, {f"Ada Ek_{number}_assignsubmission_file/{file}.yaml": text})
        is_refused = address != "ada@example.edu"
        run = room.grade("--roster", sheets[-1], inbox=inbox, exit_code=2 * is_refused)
    return run, sheets


def test_grades_never_go_into_another_assignments_worksheet(room):
    _, (first, _) = two_moodle_weeks(room)
    assert "worksheet of another assignment" in room.export("moodle", "--assignment", "one", exit_code=2).stderr
    assert "another assignment's" in room.export("moodle-feedback", "--assignment", "one", exit_code=2).stderr
    filled = room.export("moodle", "--assignment", "one", "--roster", first)
    assert uploaded(filled, "Identifier") == {"Participant 71": "10"}


def test_a_student_under_a_new_id_is_not_given_zeros(room):
    run, _ = two_moodle_weeks(room, "ada.ek@example.edu")
    assert "Ada Ek (71 here, 81 there)" in run.stderr
    plain = room.file("roster.csv", b"id,name\nada,Ada Ek\n")
    refused = room.grade("--roster", plain, inbox=room.root / "capitals", exit_code=2)
    assert "Ada Ek (71 here, ada there)" in refused.stderr and room.scores() == {"71": 10}
