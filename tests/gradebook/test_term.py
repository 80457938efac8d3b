"""The term's policy, for an instructor who only grades downloads. Every student here is made up."""

import csv
import io
import itertools
import random
import re

import psutil
import pytest
from classroom import COURSE, ESSAY, FOUR, SIX, TEN, Classroom, blackboard, read_csv
from msgspec import msgpack
from support import RIGHT, tiny_course

from grader.course.load import load_course
from grader.gradebook.book import read_gradebook
from grader.gradebook.record_cache import RecordCache
from grader.gradebook.records import AssignmentScore
from grader.gradebook.standing import _to_drop
from grader.gradebook.store import Store
from grader.reports import folder
from grader.result import Result, TaskResult, total

TERM = """
    assignments:
      - {id: hw1, title: Homework 1, exercises: [a], category: homework, due: 2026-09-07}
      - {id: hw2, title: Homework 2, exercises: [b], category: homework, due: 2026-09-14}
      - {id: hw3, title: Homework 3, exercises: [c], category: homework, due: 2099-09-21}
      - {id: exam, title: Exam, exercises: [d], category: exams, due: 2026-10-01}
    categories:
      homework: {weight: 40, drop_lowest: 1}
      exams: {weight: 60}
"""
SLIP = """
    assignments:
      - {id: hw2, exercises: [b, c], due: 2026-09-14}
      - {id: hw1, exercises: [a], due: 2026-09-07}
      - {id: exam, exercises: [d], due: 2026-09-01, slip_days: 0}
    late: {time_zone: UTC, percent_per_day: 10, cutoff_days: 1, slip_days: 3}
"""


@pytest.fixture
def room(tmp_path):
    """With four copies of the ten-point quiz: a, b, c and d."""
    room = Classroom(tmp_path)
    for id in "abcd":
        quiz = COURSE["exercises/capitals/exercise.yaml"].replace("capitals", id).replace("Capitals", f"Quiz {id}")
        room.edit(
            {f"exercises/{id}/exercise.yaml": quiz, f"solutions/{id}/key.yaml": COURSE["solutions/capitals/key.yaml"]}
        )
    return room


def graded(room, policy, files, *options):
    room.edit({"course.yaml": policy})
    room.hand_in(files, replace=True)
    room.grade(*options)
    return room.rows()


def sheets(student, **answers):
    return {f"{student}/{id}.yaml": text for id, text in answers.items()}


def sent(student, day, id, text=TEN):
    return {blackboard(student, f"2026-09-{day:02}-12-00-00", f"{id}.yaml"): text}


def text_of(path):
    return " ".join(re.sub(r"<style.*?</style>|<[^>]+>", " ", path.read_text(), flags=re.DOTALL).split())


def test_percent_follows_weights_and_drops_and_each_student_sees_the_arithmetic(room):
    rows = graded(
        room, TERM, sheets("ada", a=TEN, b=FOUR, d=SIX) | sheets("bo", a=SIX, c=TEN, d=TEN) | sheets("cy", d=FOUR)
    )
    assert {id: row["percent"] for id, row in rows.items()} == {"ada": "76", "bo": "92", "cy": "24"}
    assert [rows["ada"][name] for name in ("c", "total", "max_total", "homework_percent")] == ["", "20", "30", "100"]
    assert "hw2: dropped" in rows["ada"]["notes"]
    for page in ("feedback", "disputes"):
        assert "40 × 100% + 60 × 60% ) ÷ 100 = 76%" in text_of(room.out / page / "ada.html")
    assert "76%" in text_of(room.out / "report.html")


def test_a_category_with_nothing_yet_gives_up_its_weight_and_the_only_score_is_never_dropped(room):
    policy = TERM.replace("2026-09-14", "2099-09-14").replace("2026-10", "2099-10")
    assert graded(room, policy, sheets("ada", a=SIX))["ada"]["percent"] == "60"


def test_what_is_due_counts_though_nobody_handed_it_in_and_the_instructor_is_told(room):
    assert graded(room, TERM, sheets("ada", a=TEN) | sheets("bo", a=TEN))["ada"]["percent"] == "40"
    assert "nobody's work is here" in room.grade().stdout
    assert graded(room, TERM, sheets("ada", d=TEN), "--assignment", "exam")["ada"]["percent"] == "100"


def test_work_counts_once_it_is_due_or_handed_in_and_without_a_date_once_anyone_has(room):
    policy = """
        assignments: [{id: 1a, exercises: [a]}, {id: 2b, exercises: [b, c], due: 2099-01-01}, {id: 3d, exercises: [d]}]
    """
    rows = graded(
        room,
        policy,
        sheets("ada", a=TEN, b=SIX) | sheets("bo", c=TEN) | sheets("cy", a=FOUR),
        *(f"--only={id}" for id in "abcd"),
    )
    assert {id: (row["total"], row["max_total"]) for id, row in rows.items()} == {
        "ada": ("16", "30"),
        "bo": ("10", "30"),
        "cy": ("4", "10"),
    }
    assert "4 / 10" in text_of(room.out / "disputes/cy.html")[:200]
    assert read_csv(room.export("csv").stdout_bytes) == list(rows.values())


def test_an_excused_assignment_uses_no_drop_and_a_held_one_leaves_no_percent(room):
    policy = TERM.replace("[d]", "[d, essay]")
    rows = graded(room, policy, sheets("ada", a=FOUR, b=SIX, c=TEN, d=TEN) | sheets("bo", a=TEN, essay=ESSAY))
    assert (rows["bo"]["homework_percent"], rows["bo"]["percent"]) == ("100", "")
    room.override("ada", "--assignment", "hw1", "--excuse")
    assert room.rows()["ada"]["homework_percent"] == "100"


def test_the_scores_that_are_dropped_leave_the_highest_share():
    chance = random.Random(0)

    def share(scores):
        return sum(score.points for score in scores) / sum(score.max_points for score in scores)

    for _ in range(300):
        sizes = [chance.choice([1, 2.5, 10, 100]) for _ in range(chance.randint(1, 6))]
        fields = {"title": "", "category": "", "exercises": [], "state": "counted", "slip_days": 0}
        scores = [
            AssignmentScore(id=str(n), points=round(size * chance.uniform(0, 1.1), 1), max_points=size, **fields)
            for n, size in enumerate(sizes)
        ]
        count = chance.randint(0, 4)
        dropped = _to_drop(scores, count)
        best = max(map(share, itertools.combinations(scores, max(1, len(scores) - count))))
        assert share([score for score in scores if score not in dropped]) == pytest.approx(best)


def test_slip_days_go_by_due_date_cover_a_whole_assignment_and_are_not_wasted(room):
    ada = sent("ada", 2, "d") | sent("ada", 9, "a") | sent("ada", 15, "b") | sent("ada", 16, "c")
    bo = sent("bo", 20, "a") | sent("bo", 17, "b") | sent("bo", 17, "c")
    rows = graded(room, SLIP, ada | bo)
    assert [(row["total"], row["slip_days_left"]) for row in rows.values()] == [("38", "0"), ("20", "0")]
    assert "2 days, less 1 slip day, so 1 day at 10% a day: 10% off" in text_of(room.out / "disputes/ada.html")
    [ada_alone, _] = read_csv(room.export("csv", "--assignment", "hw2").stdout_bytes)
    assert ada_alone["total"] == "19"
    room.override("ada", "--assignment", "hw1", "--extend", "2 days")
    assert (room.rows()["ada"]["total"], room.rows()["ada"]["slip_days_left"]) == ("39", "1")


def test_each_section_has_its_dates_and_an_extension_counts_from_them(room):
    policy = """
        assignments:
          - {id: hw, exercises: [a], due: 2026-09-07, sections: {010: {due: 2026-09-09}, b: {due: 2099-01-01}, Z: {}}}
        late: {time_zone: UTC, percent_per_day: 10}
    """
    roster = room.file("roster.csv", b"id,name,section\nada,Ada,A\nbo,Bo,10\ncy,Cy,B\ndi,Di,A\n")
    rows = graded(room, policy, sent("ada", 10, "a") | sent("bo", 11, "a"), "--roster", roster)
    assert {id: row["percent"] for id, row in rows.items()} == {"ada": "70", "bo": "80", "cy": "", "di": "0"}
    assert "section Z, which no student is in" in room.grade().stdout
    room.override("bo", "--extend", "1 day")
    assert room.rows()["bo"]["percent"] == "90"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("category: exams", "category: exam", "Did you mean 'exams'"),
        ("category: exams, ", "", "exam has no `category`"),
        ("[b]", "[a]", "a is also in hw1"),
        ("weight: 60", "weight: -1", ">= 0"),
        ("drop_lowest", "drop", "unknown key 'drop'"),
        ("due: 2026-10-01", "slip_days: 1", "no slip days to spend"),
        ("due: 2026-10-01", "sections: {A: {due: soon}}", "cannot be read as a date"),
        ("due: 2026-10-01", "opens: 2026-10-01, sections: {A: {due: 2026-09-01}}", "for section A"),
    ],
)
def test_a_policy_that_would_give_a_wrong_percent_is_refused(room, old, new, message):
    room.edit({"course.yaml": TERM.replace(old, new)})
    error = room.grade(exit_code=2).stderr
    assert "course.yaml, line" in error and message in error


@pytest.mark.parametrize(
    ("platform", "sheet", "expected"),
    [
        (
            "canvas",
            "Student,ID,Section,Exam (4),Homework 1 (1),Homework 3 (3)\n"
            "Points Possible,,,100,5,10\nAda,ada,A,,,\nBo,bo,A,,,7\n",
            [["5", "10", "100"], ["5", "6", "40"], ["3", "7", "0"]],
        ),
        (
            "blackboard",
            "Username,Exam [Total Pts: 100 Score] |4,Homework 1 [Total Pts: 5 Score] |1,"
            "hw3 [Total Pts: 10 Score] |3\nada,,,\nbo,,,7\n",
            [["5", "6", "40"], ["3", "7", "0"]],
        ),
        ("brightspace", "Username,End-of-Line Indicator\n#ada,#\n#bo,#\n", [["6", "4", "#"], ["", "0", "#"]]),
    ],
)
def test_one_export_fills_in_every_assignments_column(room, platform, sheet, expected):
    graded(room, TERM, sheets("ada", a=TEN, c=SIX, d=FOUR) | sheets("bo", a=SIX))
    run = room.export(platform, "--roster", room.file("sheet.csv", sheet.encode()))
    assert [row[-3:] for row in csv.reader(io.StringIO(run.stdout))][1:] == expected
    assert "Nobody's work is here, so these are left out: hw2" in run.stderr
    assert "Homework 3: 1 not due yet" in run.stderr


def test_a_written_answer_worth_0_holds_nothing_back(room):
    room.edit(
        {"exercises/essay/exercise.yaml": COURSE["exercises/essay/exercise.yaml"].replace("points: 3", "points: 0")}
    )
    assert graded(room, "title: Extra", sheets("ada", essay=ESSAY))["ada"]["percent"] == "100"


def test_extra_credit_takes_a_total_past_its_maximum(room):
    graded(room, TERM, sheets("ada", a=TEN, d=TEN))
    with Store(room.out) as store, store.writing() as db:
        for id, stored in db.execute("SELECT id, result FROM results").fetchall():
            result = msgpack.decode(stored, type=Result)
            bonus = total(result.exercise, "hidden", [*result.tasks, TaskResult("bonus", "passed", 2, 0, "", None)])
            db.execute("UPDATE results SET result = ? WHERE id = ?", [msgpack.encode(bonus), id])
    room.override("ada", "--exercise", "a", "--task", "canada", "--score", "5", "--reason", "Why")
    assert [room.rows()["ada"][name] for name in ("a", "d", "percent")] == ["11", "12", "116"]

    def exported(platform, sheet):
        return room.export(platform, "--assignment", "exam", "--roster", room.file("sheet.csv", sheet))

    assert (
        exported("canvas", b"Student,ID,Section,Exam (1)\nPoints Possible,,,5\nAda,ada,A,\n").stdout.split()[-1]
        == "Ada,ada,A,6"
    )
    moodle = exported("moodle", b"Identifier,Full name,Username,Grade,Maximum Grade\nParticipant 1,Ada,ada,,5\n")
    assert read_csv(moodle.stdout_bytes)[0]["Grade"] == "5" and "cut to the maximum" in moodle.stderr


def test_the_mean_leaves_out_a_task_that_waits_and_not_the_students_who_answered_it(room):
    work = {f"s{n}/essay.yaml": ESSAY for n in range(3)} | {"skipper/essay.yaml": "peru: Cusco\n"}
    graded(room, "title: Means", work)
    assert "75% so far" in room.grade().stdout
    assert "Mean 75%" in text_of(room.out / "report.html")


def test_the_record_shows_a_time_that_was_given_by_hand(room):
    graded(room, SLIP, sheets("ada", a=TEN))
    room.override("ada", "--handed-in", "2026-09-08 09:30")
    record = text_of(room.out / "disputes/ada.html")
    assert "Handed in 2026-09-08 09:30 UTC, set by hand" in record and "No time was given" not in record


def test_an_override_in_a_large_class_writes_what_a_whole_rewrite_would(room, monkeypatch):
    monkeypatch.setattr(folder, "_MOST_GRADES_TO_WAIT_FOR", 0)
    students = [*(f"s{n}" for n in range(9)), "=a,b", "zoë"]
    graded(room, TERM, {path: text for id in students for path, text in sheets(id, a=SIX, d=FOUR).items()})
    for student in ("zoë", "=a,b"):
        assert "background" in room.override(student, "--exercise", "d", "--score", "9.5", "--reason", "Why").stderr
    names = ("gradebook.csv", "results.json", "disputes/zoë.html")
    written = [(room.out / name).read_bytes() for name in names]
    assert room.rows()["zoë"]["percent"] == "81"
    psutil.wait_procs([p for p in psutil.Process().children() if "grader.reports.folder" in p.cmdline()], 120)
    assert "81%" in text_of(room.out / "report.html")
    room.grade()
    assert [(room.out / name).read_bytes() for name in names] == written


def test_kept_records_are_those_that_a_fresh_reading_gives(room):
    graded(room, TERM, sheets("ada", a=TEN) | sheets("bo", a=SIX))
    cache = RecordCache()

    def both():
        with Store(room.out) as store:
            course = load_course(room.course)
            kept = read_gradebook(store, course, cache=cache).students
            assert kept == read_gradebook(store, course).students
            return kept

    before = both()
    room.override("ada", "--exercise", "a", "--score", "1", "--reason", "Why")
    assert [new is old for new, old in zip(both(), before, strict=True)] == [False, True]
    for change in (
        lambda: graded(room, TERM, sheets("bo", a=TEN, c=SIX)),
        lambda: room.export("csv"),
        lambda: room.edit({"course.yaml": TERM.replace("2099", "2026")}),
    ):
        change()
        both()


def test_the_record_does_not_say_that_a_check_failed_which_never_ran(room):
    suite = "import pytest, sums\n@pytest.mark.task('square')\n@pytest.mark.parametrize('x', [1, 2])\n"
    suite += "def test_it(x):\n    assert sums.square(x)\n"
    tiny_course(room.course)
    room.edit({"solutions/sums/test_more.py": suite})
    graded(room, "limits: {cpu_seconds: 0.3}", {"ada/sums.py": RIGHT.replace("return x * x", "while True: pass")})
    verdicts = re.findall('class="verdict">([a-z ]+)', (room.out / "disputes/ada.html").read_text())
    assert verdicts == ["passed", "timeout", "not run", "not run"]
