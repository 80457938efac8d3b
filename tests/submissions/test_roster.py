import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_files import IDS, ROSTERS

from grader.errors import UserError
from grader.submissions.roster import parse_roster
from grader.submissions.table import parse_table

PLAIN = "id,name\n007,Zoë Müller\n7,José Peña\n"
STUDENTS = [("007", "Zoë Müller"), ("7", "José Peña")]


def saved(book):
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(PLAIN.replace(",", separator).encode() for separator in (";", "\t", "|", " , ")),
        PLAIN.replace("\n", "\r\n\r\n,\r\n").encode(),
        f"Students\nStatistics 101, autumn\n\n{PLAIN}Total: 2 students\n".encode(),
        f"sep=;\n{PLAIN.replace(',', ';')}".encode(),
        "Last Name,First Name,Student ID\nMüller,Zoë,'007\nPeña,José,7\nPeña,José,7".encode(),
        ',NAME,"Id "\n,Zoë\xa0Müller,"=""007"""\n,José Peña,\u200b7'.encode(),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    assert parse_roster(content, "r.csv").students == STUDENTS


def test_a_workbook_keeps_the_zeros_that_it_shows():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (
        ["Class list"],
        [],
        ["ID", "Name", "When"],
        [7, "Zoë Müller", datetime(2026, 9, 14, 9)],
        [7.0, "José Peña"],
    ):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    assert parse_roster(saved(book), "r.xlsx").students == STUDENTS
    first = parse_table(saved(book), "r.xlsx", {"time": ["when"]}).rows[0]
    assert (first.line, first["time"]) == (4, "2026-09-14 09:00:00")


@pytest.mark.parametrize("platform", ROSTERS)
def test_a_platforms_export_is_recognised_and_can_be_stored(platform):
    roster = parse_roster(ROSTERS[platform].encode("utf-16"), "r.xls")
    assert (roster.platform.name, [student.id for student in roster.students]) == (platform, IDS[platform])
    assert "Zoë" in roster.students[0].name
    assert parse_roster(roster.content, roster.name) == roster


def test_a_student_is_found_by_any_key_that_is_theirs_alone():
    roster = parse_roster(b"id,name,email,login\n1,Ada,a@example.edu,2\n2,Bo,,same\n3,Cy,,same", "r.csv")
    found = [roster.find(key) for key in ("A@example.edu", "2", "same", "Ada", "")]
    assert found == [("1", "Ada"), ("2", "Bo"), None, None, None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"1,Ada\n2,Bo", "no column headed 'id'"),
        (b"name\nAda", "no column of student ids"),
        (b"id,name\n", "no students"),
        (b"id,name\n1,Ada\n\n1,Bo", "line 4.*also on line 2"),
        (b"id,name\n,Ada", "line 2.*Ada has no id"),
        (b"id,name\n1.23457E+11,Ada", "rounded the id"),
        (b"id,name\n1,Ek, Ada", "more cells than the header"),
        (b'id,name\n1,"Ada\n2,Bo\n', "line 2.*never closed"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
    ],
)
def test_a_faulty_roster_is_refused_with_the_cause(content, cause):
    with pytest.raises(UserError, match=f"r.csv.*{cause}"):
        parse_roster(content, "r.csv")


CELL = st.text("ab0é ,;|\t\"'=", min_size=1, max_size=6).map(lambda text: f"x{text}x")


@given(rows=st.lists(st.tuples(CELL, CELL), max_size=4), separator=st.sampled_from(",;\t|"))
def test_cells_come_back_as_they_were_written(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("Student", "Why?"), *rows])
    table = parse_table(text.getvalue().encode(), "t.csv", {"student": [], "reason": ["why"]}, ["student"])
    assert [(row["student"], row["reason"]) for row in table.rows] == rows
