import csv
import io
import re
import subprocess
import zipfile

import pytest
from made_up_files import DOWNLOADS, IDS, ROSTERS, zipped
from support import GRADER, grader, tiny_course, write

from grader.errors import UserError
from grader.reports.platform_roster import SheetColumn, SheetGrade, fill_roster
from grader.submissions.roster import parse_roster

UPLOADS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Sums (5501)
    Points Possible,,,,,20
"Müller, Zoë",4101,001,z_muller,A,20
"Lee, Sam",4102,002,slee,A,8
"Lee, Sam",4103,003,slee2,B,20
"Okafor, Nia",4104,004,nokafor,B,0
""",
    "moodle": """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade)
Participant 7301,Zoë Müller,zm@example.edu,Submitted for grading - 2 hours late,20,20.00,Yes,\
"Monday, 14 September 2026, 9:05 PM",-
Participant 7302,Sam Lee,sl@example.edu,Submitted for grading,8,20.00,Yes,"Sunday, 13 September 2026, 10:00",-
Participant 7303,Sam Lee,sl2@example.edu,Submitted for grading,20,20.00,Yes,-,-
Participant 7304,Nia Okafor,no@example.edu,No submission,0,20.00,Yes,-,-
""",
    "blackboard": """\
"Last Name","First Name","Username","Student ID","Sums [Total Pts: 20 Score] |770001"
"Müller","Zoë","z_muller","001","20"
"Lee","Sam","slee","002","8"
"Lee","Sam","slee2","003","20"
"Okafor","Nia","nokafor","004","0"
""",
    "brightspace": """\
OrgDefinedId,Username,Sums Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#001,#z_muller,20,#
#002,#slee,8,#
#003,#slee2,20,#
#004,#nokafor,0,#
""",
}
FEEDBACK = {
    "canvas": [f"student_{ids}_feedback.html" for ids in ("4101_880012", "4102_880013", "4103_880014")],
    "moodle": [
        f"{who}_assignsubmission_file_/feedback.html" for who in ("Zoë Müller_7301", "Sam Lee_7302", "Sam Lee_7303")
    ],
}


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_round_trips_through_the_commands(platform, tmp_path):
    tiny_course(tmp_path)
    write(tmp_path, {"download.zip": zipped(DOWNLOADS[platform]), "roster.csv": ROSTERS[platform]})
    run = grader("grade", "download.zip", "--roster", "roster.csv", "--out", "out", "--jobs", 1, cwd=tmp_path)
    assert "stranger" in (run.stdout + run.stderr).lower()
    (tmp_path / "roster.csv").unlink()
    upload = grader("export", "out", "--to", platform, cwd=tmp_path).stdout
    assert re.sub(r"[-\d]{10}T[:\d]{8}\+00:00", "-", upload) == UPLOADS[platform]
    if platform in FEEDBACK:
        packed = subprocess.check_output([*GRADER, "export", "out", "--to", f"{platform}-feedback"], cwd=tmp_path)
        archive = zipfile.ZipFile(io.BytesIO(packed))
        assert sorted(archive.namelist()) == sorted(FEEDBACK[platform])
        assert [b"this adds" in archive.read(name) for name in FEEDBACK[platform]] == [False, True, False]


def fill(text, platform, grades, title="sums", also_called=(), column=None):
    filled = fill_roster(
        parse_roster(text.encode(), "r.csv"), platform, [SheetColumn([title, *also_called], grades)], column
    )
    return list(csv.reader(io.StringIO(filled.text))), " ".join(filled.notes)


@pytest.mark.parametrize("platform", ROSTERS)
def test_a_grade_that_is_held_or_excused_never_goes_out_as_a_score(platform):
    held, excused, third, _ = IDS[platform]
    grades = {
        held: SheetGrade(None, 3),
        excused: SheetGrade(0, 3, excused=True),
        third: SheetGrade(1, 3),
        "gone": SheetGrade(3, 3),
    }
    rows, notes = fill(ROSTERS[platform], platform, grades)
    assert "6.67" in rows[-1]
    assert "left out: gone" in notes
    if platform == "canvas":
        assert [row[-1] for row in rows[2:]] == ["EX", "6.67"]
    else:
        assert len(rows) == 2 and f"on the platform for: {excused}" in notes


def test_no_cell_becomes_a_formula():
    rows, _ = fill(
        ROSTERS["canvas"].replace("Müller, Zoë", "=1+1").replace(",A,", ",@A,"),
        "canvas",
        {"4101": SheetGrade(1, 1)},
    )
    assert rows[2] == ["'=1+1", "4101", "001", "z_muller", "'@A", "20"]


@pytest.mark.parametrize(("maximum", "half"), [("12,50", "6.25"), ("1,000.00", "500"), ("1.000,00", "500")])
def test_a_maximum_is_read_in_either_notation(maximum, half):
    roster = f"Student;ID;Section;Sums (1)\n  Points Possible;;;{maximum}\nAda;41;A;"
    assert fill(roster, "canvas", {"41": SheetGrade(1, 2)})[0][-1] == ["Ada", "41", "A", half]


def test_another_assignments_column_is_never_filled_by_guess():
    with pytest.raises(UserError, match=r"--column:\n  Essay \(5500\)\n  Sums \(5501\)"):
        fill(ROSTERS["canvas"], "canvas", {}, title="week3")
    with pytest.raises(UserError, match="--column"):
        fill("Student,ID,Section,Essay (1)\nAda,41,A,7", "canvas", {})
    rows, _ = fill(ROSTERS["canvas"], "canvas", {"4101": SheetGrade(1, 2)}, column="essay")
    assert (rows[0][-1], rows[-1][-1]) == ("Essay (5500)", "25")


def test_an_export_needs_the_platforms_own_files():
    with pytest.raises(UserError, match="not downloaded from Moodle"):
        fill("id,name\n1,Ada", "moodle", {})


def test_a_column_is_found_by_another_name_of_the_work():
    rows, _ = fill(
        ROSTERS["brightspace"].lower(), "brightspace", {"001": SheetGrade(1, 2)}, title="x", also_called=["Sums"]
    )
    assert rows[1] == ["#001", "#z_muller", "10", "#"]


def test_a_maximum_that_cannot_be_read_stops_the_export():
    with pytest.raises(UserError, match="maximum for 'Sums' is '#REF!'"):
        fill(ROSTERS["canvas"].replace("20.00", "#REF!"), "canvas", {})


def test_a_grade_never_goes_to_another_person_with_the_same_number():
    roster = parse_roster(ROSTERS["moodle"].encode(), "worksheet.csv")
    grades = {"7301": SheetGrade(5, 5, name="Team Red"), "7302": SheetGrade(5, 5, name="Lee, Samuel")}
    filled = fill_roster(roster, "moodle", [SheetColumn(["Sums"], grades)])
    assert "7302" in filled.text and "7301" not in filled.text
    assert "7301 (Team Red here, Zoë Müller there)" in filled.notes[0]
