"""Tokens survive what an instructor may do to their files."""

import csv

import pytest

from grader.gradebook.store import Store
from grader.server.tokens import Person, Tokens
from grader.submissions.roster import parse_roster


@pytest.fixture
def start(tmp_path):
    with Store(tmp_path, create=True) as store:

        def start(*students):
            for student in students:
                store.enrol(student)
            tokens = Tokens(
                store, parse_roster("\n".join(["id", *students]).encode(), "roster.csv"), "http://127.0.0.1:1"
            )
            with tokens.students_file.open() as file:
                return tokens, {row["student"]: row["token"] for row in csv.DictReader(file)}

        yield start


def test_a_spreadsheet_may_save_the_file_its_own_way(start):
    tokens, before = start("007", "bo")
    mangled = tokens.students_file.read_text().replace("007", "7").replace(",", ";")
    tokens.students_file.write_text(mangled, encoding="utf-16", newline="\r\n")
    assert start("007", "bo")[1] == before


def test_deleting_the_files_locks_no_student_out_and_renews_the_instructors_token(start):
    tokens, before = start("ada")
    old = tokens.instructor_file.read_text().split()[0]
    tokens.students_file.unlink()
    tokens.instructor_file.unlink()
    tokens, after = start("ada", "new")
    assert (tokens.owner(before["ada"]), tokens.not_on_file) == (Person("ada"), ["ada"])
    assert (tokens.owner(after["new"]), tokens.owner(after["ada"])) == (Person("new"), None)
    assert tokens.owner(old) is None
    assert tokens.owner(tokens.instructor_file.read_text().split()[0]) == Person(None)


def test_a_student_who_left_the_roster_cannot_sign_in(start):
    before = start("ada", "bo")[1]
    assert start("ada")[0].owner(before["bo"]) is None
