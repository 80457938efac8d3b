"""Roles and sections on a roster. Everyone here is made up."""

import random

import pytest
from classroom import TEN, Classroom

from grader.errors import UserError
from grader.submissions.roster import parse_roster


def read(text):
    roster = parse_roster(text.encode(), "roster.csv")
    taught = {member.id: [student.id for student in roster.students_of(member)] for member in roster.staff}
    return {student.id: roster.sections(student) for student in roster.students}, taught


def test_staff_are_not_students_and_have_their_sections():
    students, taught = read(
        "id,name,Role,Section\na,A,,Lab 01\nb,B,Student,lab 1\nc,C,student,Lab 2\nd,D,,\n"
        't,T,TA,LAB 1\nu,U,Teaching Assistant,"Lab 1, Lab 2"\nv,V,tutor,all\nw,W,ta,\n'
        "p,P,Teacher,Lab 2\no,O,Observer,\n"
    )
    assert students == {"a": ("Lab 01",), "b": ("Lab 01",), "c": ("Lab 2",), "d": ()}
    assert taught == {"t": ["a", "b"], "u": ["a", "b", "c"], "v": [*"abcd"], "w": [], "p": [*"abcd"]}


def test_with_no_sections_an_assistant_has_the_class():
    assert read("id,role\na,student\nt,assistant\n")[1] == {"t": ["a"]}


def test_a_comma_in_a_sections_name_does_not_join_two_sections():
    assert read('id,role,section\na,,"Mon, 10am"\nb,,"Mon, 2pm"\nt,ta,"Mon, 2pm"\n')[1] == {"t": ["b"]}


def test_canvas_lists_a_students_sections_in_words():
    text = 'Student,ID,SIS Login ID,Section\n"X, A",1,a,Lecture and Lab 1\n"X, B",2,b,"Lecture, Lab 2, and Honours"\n'
    assert read(text)[0] == {"1": ("Lecture", "Lab 1"), "2": ("Lecture", "Lab 2", "Honours")}


def test_a_role_column_about_teamwork_is_passed_over():
    assert list(read("id,role\na,leader\nb,scribe\n")[0]) == ["a", "b"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("a,student\nt,asistant\n", "line 3: 'asistant' is no role"), ("a,student\na,ta\n", "another role on line 2")],
)
def test_a_doubtful_role_is_refused(rows, cause):
    with pytest.raises(UserError, match=cause):
        read(f"id,role\n{rows}")


def test_an_assistant_gets_exactly_their_sections_however_they_are_listed():
    rng = random.Random(15)
    for _ in range(200):
        sections = {f"s{n}": f"Lab {rng.randrange(12)}" for n in range(10)}
        own = rng.sample(sorted(set(sections.values())), 2)
        cell = rng.choice(["; ", ";", ", ", " and ", " & ", "/", '"\nt,ta,"']).join(own)
        rows = "".join(f"{id},,{rng.choice([str.upper, str.lower])(name)}\n" for id, name in sections.items())
        assert read(f'id,role,section\n{rows}t,ta,"{cell}"\n')[1] == {"t": [s for s in sections if sections[s] in own]}


def test_work_from_the_staff_is_not_graded_and_holds_nobody_back(tmp_path):
    room = Classroom(tmp_path)
    staff = [f"ada{n}" for n in range(12)]
    roster = room.file("roster.csv", "id,role\nbo,\nada,\n" + "".join(f"{id},ta\n" for id in staff))
    room.hand_in({f"{id}/capitals.yaml": TEN for id in ("bo", *staff)})
    assert "is on the staff" in room.grade("--roster", roster).output
    assert room.scores() == {"ada": 0, "bo": 10}
