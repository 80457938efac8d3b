"""One member's work counts for the whole team, from a folder or a download. Every student here is made up."""

import pytest
from classroom import TEN, Classroom, blackboard
from support import HALF_RIGHT, RIGHT, STUB, tiny_course

from grader.course.load import load_course
from grader.gradebook.book import read_gradebook
from grader.gradebook.similarity.groups import class_similarity
from grader.gradebook.store import Store

ROSTER = """id,name,group,Project team
ada,Ada Ek,Red,One
bo,Bo Li,red,Two
cy,Cy Ng,Blue,One
di,Di Oz,Blue,Two
ed,Ed Ko,none,
flo,Flo Um,None,
"""


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    tiny_course(room.course)
    return room


def scores(room, files, teams="true", exit_code=0):
    policy = f"assignments: [{{id: hw, exercises: [sums], teams: {teams}, due: 2026-09-14}}]\n"
    room.edit({"course.yaml": policy + "late: {time_zone: UTC, percent_per_day: 20}"})
    room.hand_in(files, replace=True)
    room.grade("--roster", room.file("roster.csv", ROSTER.encode()), exit_code=exit_code)
    return list(room.scores("sums").values())


def test_code_counts_for_the_team_and_a_quiz_only_for_its_author(room):
    files = {"ada/sums.py": RIGHT, "ada/capitals.yaml": TEN, "bo/sums.py": STUB, "ed/sums.py": RIGHT}
    files |= {"Blue/sums.py": HALF_RIGHT, "Blue/capitals.yaml": TEN}
    assert scores(room, files, exit_code=1) == [5, 5, 2, 2, 5, 0]
    assert list(room.scores("capitals").values()) == [10, 0, None, None, 0, 0]
    before = room.results()
    assert "Nothing needed grading again" in room.grade(exit_code=1).stdout and room.results() == before


def test_an_assignment_may_have_its_own_teams(room):
    assert scores(room, {"ada/sums.py": RIGHT, "two/sums.py": HALF_RIGHT}, teams="project team") == [5, 2, 5, 2, 0, 0]
    assert "handed in by ada" in room.rows()["cy"]["notes"]


def test_or_none(room):
    assert scores(room, {"ada/sums.py": RIGHT}, teams="false") == [5, 0, 0, 0, 0, 0]


def test_a_column_that_the_roster_lacks_is_refused(room):
    room.edit({"course.yaml": "assignments: [{id: hw, exercises: [sums], teams: pairs}]"})
    room.hand_in({"ada/sums.py": RIGHT})
    error = room.grade("--roster", room.file("roster.csv", ROSTER.encode()), exit_code=2).stderr
    assert "'pairs'. roster.csv has no such column" in error


def test_members_who_differ_with_no_times_are_held_and_copies_are_one_file(room):
    files = {"ada/sums.py": RIGHT, "bo/sums.py": HALF_RIGHT, "cy/sums.py": RIGHT, "di/sums.py": RIGHT}
    assert scores(room, files, exit_code=1) == [None, None, 5, 5, 0, 0]
    assert "teams: false" in room.grade(exit_code=1).stdout


def test_with_times_the_teams_last_attempt_counts_by_its_senders_date(room):
    def sent(student, day):
        return blackboard(student, f"2026-09-{day}-12-00-00", "sums.py")

    files = {sent("ada", 13): HALF_RIGHT, sent("bo", 15): RIGHT, sent("cy", 13): RIGHT, sent("di", 14): STUB}
    assert scores(room, files) == [5, 5, 5, 5, 0, 0]
    assert list(room.totals().values()) == ["4", "4", "5", "5", "0", "0"]
    room.override("bo", "--extend", "1 day")
    assert list(room.totals().values())[:2] == ["5", "5"]


def test_teammates_are_not_reported_as_copying_each_other(room):
    own = RIGHT + "".join(
        f"\ndef step{n}(values):\n    return [v * {n} for v in values if v > {n}] + sorted(values)[{'1:' * (n % 3)}1]\n"
        for n in range(6)
    )
    scores(room, {"ada/sums.py": own, "ed/sums.py": own})
    with Store(room.out) as store:
        [group], _ = class_similarity(read_gradebook(store, load_course(room.course)))
    assert sorted(group.students) == ["ada", "ed"]


def test_a_later_change_of_teams_moves_no_grade_and_is_pointed_out(room):
    assert scores(room, {"ada/sums.py": RIGHT}, teams="false")[:2] == [5, 0]
    room.edit({"course.yaml": "title: With teams"})
    room.hand_in({"ada/capitals.yaml": TEN}, replace=True)
    assert "Bo Li (bo), sums: Ada Ek (ada)" in room.grade().stdout
    assert room.scores("sums")["bo"] == 0
