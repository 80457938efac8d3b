"""What goes wrong in real classes, from the download to the gradebook."""

import json

import pytest
from classroom import ESSAY, FOUR, LATE_POLICY, SIX, TEN, Classroom, blackboard, read_csv

from grader.course.load import load_course
from grader.gradebook.book import read_gradebook
from grader.gradebook.store import Store


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def book_of(room):
    with Store(room.out) as store:
        return read_gradebook(store, load_course(room.course))


def test_a_fixed_key_keeps_overrides_and_shows_whose_score_moved(room):
    room.edit({"solutions/capitals/key.yaml": "australia: {answer: Sydney}\ncanada: {answer: Ottawa}\n"})
    room.hand_in({"ada/capitals.yaml": TEN, "ben/capitals.yaml": SIX, "cy/capitals.yaml": SIX})
    room.grade()
    room.override("cy", "--task", "australia", "--score", "3", "--reason", "argued well")
    room.export("json")
    room.edit({"solutions/capitals/key.yaml": "australia: {answer: Canberra}\ncanada: {answer: Ottawa}\n"})

    said = room.grade().stdout

    assert room.scores() == {"ada": 10, "ben": 6, "cy": 9}
    fell, moved = said.index("Scores that fell after an export (1)"), said.index("Scores that moved (2)")
    assert "ben, capitals: 10 → 6" in said[fell:moved]
    assert "ada, capitals: 6 → 10 (regrade)" in said[moved:]
    assert [g.score for g in book_of(room).students[1].grades["capitals"].attempt.gradings] == [10, 6]
    again = room.grade().stdout
    assert "Scores that moved" not in again and "fell after an export" in again
    room.export("json")
    assert "No grade needs you" in room.grade().stdout
    room.override("ben", "--excuse", "--reason", "ill")
    assert "6 → excused" in room.grade().stdout
    room.export("json")
    assert "Export again" not in room.grade().stdout


def test_an_extension_after_a_penalty_works_it_out_again(room):
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({blackboard("ada", "2026-09-16-09-00-00"): TEN})
    room.grade()
    assert (room.rows()["ada"]["late_penalty"], room.totals()) == ("2", {"ada": "8"})
    room.override("ada", "--extend", "1 day")
    assert room.totals() == {"ada": "9"}
    room.override("ada", "--extend", "16 September 2026")
    assert room.totals() == {"ada": "10"}
    room.override("ada", "--undo", "extend")
    assert room.totals() == {"ada": "8"}
    assert "10 points become 8" in (room.out / "disputes/ada.html").read_text("utf-8")


def test_namesakes_and_leading_zeros_keep_their_own_grades(room):
    roster = room.file("roster.csv", "id,name\n007,Zoë Twin\n07,Zoë Twin\n7,=1+1\n")
    room.hand_in({"007/capitals.yaml": TEN, "07/capitals.yaml": SIX, "7/capitals.yaml": FOUR})
    room.grade("--roster", roster)
    assert room.scores() == {"007": 10, "07": 6, "7": 4}
    assert [(row["student"], row["name"]) for row in room.rows().values()] == [
        ("007", "Zoë Twin"),
        ("07", "Zoë Twin"),
        ("7", "'=1+1"),
    ]
    assert "Zoë Twin (007), Zoë Twin (07)" in room.override("Zoë Twin", "--excuse", exit_code=2).stderr


def test_a_strangers_file_and_an_absent_student_are_listed_first(room):
    roster = room.file("roster.csv", "id,name\nada,Ada\nben,Ben\n")
    room.hand_in({"ada/capitals.yaml": TEN, "zed/capitals.yaml": TEN})
    said = room.grade("--roster", roster).stdout
    top = said[: said.index("Exercise")]
    assert "Files that match no one (1)" in top and "zed" in top
    assert "Handed in nothing (1)" in top and "Ben (ben)" in top
    assert [(r["student"], r["status"], r["score"]) for r in room.results()] == [
        ("ada", "passed", 10),
        ("ben", "missing", 0),
    ]
    assert "zed" in room.grade().stdout, "the roster is remembered"


def test_every_attempt_is_kept_and_the_latest_counts(room):
    for sheet in (TEN, SIX, SIX, TEN, FOUR):
        room.hand_in({"ada/capitals.yaml": sheet})
        said = room.grade().stdout
    attempts = book_of(room).students[0].grades["capitals"].attempts
    assert [attempt.submission.source for attempt in attempts] == [TEN, SIX, TEN, FOUR]
    assert room.scores() == {"ada": 4} and "10 → 4 (new work)" in said


def test_an_old_download_graded_later_does_not_replace_newer_work(room):
    room.hand_in({blackboard("ada", "2026-09-14-10-00-00"): TEN})
    room.grade()
    room.hand_in({blackboard("ada", "2026-09-13-10-00-00"): SIX}, replace=True)
    room.grade()
    assert room.scores() == {"ada": 10}


@pytest.mark.parametrize(("counts", "total"), [("last", "3.6"), ("best", "10")])
def test_which_attempt_counts(room, counts, total):
    room.edit({"course.yaml": LATE_POLICY.replace("title:", f"counts: {counts}, title:")})
    sent = {
        "13-10-00-00": SIX,
        "14-10-00-00": TEN,
        "15-10-00-00": FOUR,
        "25-10-00-00": TEN + "# past the cut-off",
    }
    room.hand_in({blackboard("ada", f"2026-09-{time}"): sheet for time, sheet in sent.items()})
    room.grade()
    assert room.totals() == {"ada": total}


def test_a_second_download_of_latecomers_adds_to_the_first(room):
    room.hand_in({"ada/capitals.yaml": TEN})
    room.grade()
    said = room.grade(inbox=room.file("more/ben/capitals.yaml", SIX).parents[1]).stdout
    assert room.scores() == {"ada": 10, "ben": 6}
    assert "Earlier work stands where this download has none: ada" in said


def test_a_fixed_key_reaches_work_from_an_earlier_download(room):
    room.hand_in({"ada/capitals.yaml": SIX})
    room.grade()
    room.edit({"solutions/capitals/key.yaml": "australia: {answer: Sydney}\ncanada: {answer: Ottawa}\n"})
    room.grade(inbox=room.file("more/ada/essay.yaml", ESSAY).parents[1])
    assert room.scores() == {"ada": 10}


def test_a_misfiled_answer_stops_counting_when_it_is_withdrawn(room):
    room.hand_in({"ada/capitals.yaml": TEN, "cy/capitals.yaml": SIX})
    room.grade()
    (room.inbox / "ada").rename(room.inbox / "ben")
    assert "has none: ada. See --withdraw" in room.grade().stdout
    assert room.scores() == {"ada": 10, "ben": 10, "cy": 6}
    assert "Withdrawn from capitals: ada." in room.grade("--withdraw", "capitals").stdout
    assert room.scores() == {"ada": 0, "ben": 10, "cy": 6}
    room.hand_in({"ada/capitals.yaml": TEN})
    assert "Nothing was withdrawn" in room.grade("--withdraw", "capitals").stdout
    assert room.scores() == {"ada": 10, "ben": 10, "cy": 6}
    assert "does not read capitals" in room.grade("--only", "essay", "--withdraw", "capitals", exit_code=2).stderr


@pytest.mark.parametrize("stray", [{}, {"ada/capitals.yaml": TEN}])
def test_next_week_at_the_same_path_leaves_last_week_alone(room, stray):
    damaged = b"PK\x03\x04 not a zip"
    room.hand_in({"ada/capitals.yaml": TEN, "ben/capitals.yaml": SIX, "cy/capitals.yaml": FOUR, "di/w.zip": damaged})
    room.grade(exit_code=1)
    week_2 = {f"{student}/essay.yaml": "peru: Lima\n" for student in ("ada", "ben", "di")} | {"cy/w.zip": damaged}
    room.hand_in(week_2 | stray, replace=True)
    room.grade(exit_code=1)
    assert room.scores() == {"ada": 10, "ben": 6, "cy": 4, "di": None}
    assert room.scores("essay") == {"ada": 2, "ben": 2, "cy": None, "di": 2}


def test_last_weeks_file_sent_along_is_not_late(room):
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({blackboard(student, "2026-09-14-10-00-00"): TEN for student in ("ada", "ben")})
    room.grade()
    later = "2026-09-16-10-00-00"
    week_2 = {blackboard(student, later, "essay.yaml"): "peru: Lima\n" for student in ("ada", "ben")}
    room.hand_in(week_2 | {blackboard("ada", later): TEN}, replace=True)
    room.grade()
    assert room.totals() == {"ada": "12", "ben": "12"}


def test_earlier_work_stands_again_once_a_damaged_file_is_removed(room):
    room.hand_in({f"{student}/capitals.yaml": TEN for student in ("ada", "ben", "cy")})
    room.grade()
    (room.inbox / "cy/capitals.yaml").rename(room.inbox / "cy/work.zip")
    room.grade(exit_code=1)
    assert room.scores()["cy"] is None
    (room.inbox / "cy/work.zip").unlink()
    room.grade()
    assert room.scores()["cy"] == 10


def test_a_file_that_may_hold_the_work_is_held_and_another_exercises_is_not(room):
    sent = {"ada/capitals.yaml": TEN, "ben/essay.yaml": "peru: Lima\n", "cy/essay.yaml": "peru: Lima\n"}
    room.hand_in(sent | {"cy/Capitals (1).pdf": b"%PDF", "ben/figure.png": b"PNG"})
    room.grade(exit_code=1)
    assert room.scores() == {"ada": 10, "ben": 0, "cy": None}
    room.out = room.root / "only"
    room.grade("--only", "capitals", exit_code=1)
    assert room.scores() == {"ada": 10, "ben": 0, "cy": None}


def test_a_loose_file_never_counts_for_two_exercises_that_share_its_name(room):
    for name in ("exercises/{}/exercise.yaml", "solutions/{}/key.yaml"):
        room.edit({name.format("retake"): (room.course / name.format("capitals")).read_text()})
    room.hand_in({"ada/capitals.yaml": TEN, "ben/capitals/capitals.yaml": SIX, "ben/retake/capitals.yaml": TEN})
    assert "capitals.yaml could be the work on capitals or retake" in room.grade(exit_code=1).stdout
    assert (room.scores(), room.scores("retake")) == ({"ada": None, "ben": 6}, {"ada": None, "ben": 10})
    room.hand_in({"ada/retake/capitals.yaml": TEN})
    (room.inbox / "ada/capitals.yaml").unlink()
    room.grade()
    assert (room.scores(), room.scores("retake")) == ({"ada": 0, "ben": 6}, {"ada": 10, "ben": 10})


def test_a_student_who_leaves_the_roster_can_come_back_with_their_overrides(room):
    both, one = (
        room.file("both.csv", "id,name\nada,Ada\nben,Ben\n"),
        room.file("one.csv", "id,name\nada,Ada\n"),
    )
    room.hand_in({"ada/capitals.yaml": TEN, "ben/capitals.yaml": SIX})
    room.grade("--roster", both)
    room.override("ben", "--score", "7", "--reason", "oral exam")
    assert "grades.db keeps their work: ben" in room.grade("--roster", one).stdout
    assert room.scores() == {"ada": 10}
    room.grade("--roster", both)
    assert room.scores() == {"ada": 10, "ben": 7}


def test_unreadable_work_is_held_back_for_that_student_alone(room):
    room.hand_in({"ada/capitals.yaml": TEN, "ben/work.zip": b"PK\x03\x04 not a zip"})
    said = room.grade(exit_code=1).stdout
    assert "Work that could not be read or found (1)" in said and "work.zip" in said
    assert (room.totals(), room.scores()) == ({"ada": "10", "ben": ""}, {"ada": 10, "ben": None})
    room.override("ben", "--score", "5", "--reason", "sent by e-mail")
    assert room.totals() == {"ada": "10", "ben": "5"}


def test_what_counts_with_and_without_an_assignment(room):
    room.edit({"course.yaml": "assignments: [{id: both, exercises: [capitals, essay]}]"})
    room.hand_in({"ada/capitals.yaml": TEN})
    room.grade()
    assert [result["exercise"] for result in room.results()] == ["capitals"]
    room.grade("--assignment", "both")
    assert [(r["exercise"], r["status"]) for r in room.results()] == [
        ("capitals", "passed"),
        ("essay", "missing"),
    ]
    room.grade("--only", "essay")
    assert room.rows()["ada"]["max_total"] == "15", "grading one again leaves the other in the total"


def test_only_leaves_other_work_out(room):
    room.hand_in({"ada/capitals.yaml": TEN, "ada/essay.yaml": ESSAY})
    room.grade("--only", "capitals")
    assert [result["exercise"] for result in room.results()] == ["capitals"]


def test_a_stray_file_from_another_week_is_pointed_out(room):
    room.hand_in({f"s{n}/capitals.yaml": TEN for n in range(6)} | {"s0/essay.yaml": ESSAY})
    assert "Only 1 of 6 handed in essay" in room.grade().stdout


def test_a_quiz_is_marked_for_each_student_even_from_the_same_sheet(room):
    quiz = (room.course / "exercises/capitals/exercise.yaml").read_text().replace("options", "shuffle: true, options")
    room.edit({"exercises/capitals/exercise.yaml": quiz})
    room.hand_in({f"{student}/capitals.yaml": f"variant: ada\n{TEN}" for student in ("ada", "ben")})
    said = room.grade().stdout
    assert "someone else's variant (1)" in said and 'ben, capitals: the sheet answers variant "ada"' in said
    assert ["notes" in result for result in room.results()] == [False, True]


def test_pages_are_written_again_only_when_they_may_differ(room):
    room.hand_in({"ada/capitals.yaml": TEN, "ben/capitals.yaml": SIX})
    room.grade()
    pages = [room.out / name for name in ("report.html", "feedback/ada.html", "feedback/ben.html")]

    def rewritten_by(action):
        for page in pages:
            page.write_text("old")
        action()
        return [page.name for page in pages if page.read_text("utf-8") != "old"]

    assert rewritten_by(room.grade) == []
    assert rewritten_by(lambda: room.override("ben", "--excuse")) == ["report.html", "ben.html"]
    assert rewritten_by(lambda: (pages[1].unlink(), room.grade())) == ["report.html", "ada.html"]
    room.edit({"course.yaml": "title: Geography"})
    assert len(rewritten_by(room.grade)) == 3


def test_export_and_the_folder_agree(room):
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({blackboard("ada", "2026-09-16-09-00-00"): SIX})
    room.grade()
    room.override("ada", "--task", "australia", "--score", "4", "--reason", "a slip of the pen")
    room.grade()
    [result] = json.loads(room.export("json").stdout)
    assert [result] == room.results() and (result["status"], result["score"]) == ("passed", 10)
    assert read_csv(room.export("csv").stdout_bytes) == list(room.rows().values())


def test_names_cannot_steer_the_terminal(room):
    room.hand_in({"[red]\x1b[2Jada/capitals.yaml": TEN})
    said = room.grade().stdout
    assert "\x1b" not in said and "[red]" in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--only", "capitls"], "Did you mean 'capitals'?"),
        (["--assignment", "week9"], "no assignment 'week9'"),
        (["--assignment", "week1", "--only", "essay"], "essay is not in the assignment week1"),
    ],
)
def test_wrong_names_are_refused(room, arguments, cause):
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({"ada/capitals.yaml": TEN})
    assert cause in room.grade(*arguments, exit_code=2).stderr


def test_nothing_of_the_instructors_is_overwritten(room):
    room.hand_in({"ada/capitals.yaml": TEN})
    theirs = room.file("out/gradebook.csv", "the whole term's grades")
    assert "gradebook.csv is in the way" in room.grade(exit_code=2).stderr
    assert theirs.read_text() == "the whole term's grades"
    room.out = room.inbox / "out"
    assert "would pass for a student" in room.grade(exit_code=2).stderr


def test_a_failed_first_run_leaves_no_gradebook(room):
    room.hand_in({"ada/notes.txt": "hello"})
    assert "holds no work" in room.grade(exit_code=2).stderr
    assert not room.out.exists()


def test_a_student_who_sent_the_wrong_thing_is_not_said_to_have_sent_nothing(room):
    time = "2026-09-14-10-00-00"
    receipt = f"Week 1_cy_attempt_{time}.txt"
    room.hand_in({blackboard("ada", time): TEN, blackboard("ben", time, "scan.pdf"): b"%PDF", receipt: "Canberra"})
    said = room.grade("--roster", room.file("roster.csv", "id\nada\nben\ncy\ndi\n"), exit_code=1).stdout
    assert "Work that could not be read or found (2)" in said and "scan.pdf" in said and receipt in said
    assert [result["status"] for result in room.results()] == ["passed", "not_graded", "not_graded", "missing"]
    assert room.scores() == {"ada": 10, "ben": None, "cy": None, "di": 0}
    assert "Handed in nothing (1)\n  di\n" in said
    assert "It is expected in capitals.yaml" in (room.out / "feedback/ben.html").read_text()


def test_work_that_moodle_has_and_the_download_lacks_is_held_unless_it_came_earlier(room):
    rows = "".join(f"Participant {n},{name},Submitted for grading,,10\n" for n, name in enumerate(["Ada", "Ben"], 1))
    worksheet = room.file("worksheet.csv", f"Identifier,Full name,Status,Grade,Maximum Grade\n{rows}")
    room.hand_in({"Ada_1_assignsubmission_file/capitals.yaml": TEN})
    assert "the download has none" in room.grade("--roster", worksheet, exit_code=1).stdout
    assert room.totals() == {"1": "10", "2": ""}
    room.hand_in({"Ben_2_assignsubmission_file/capitals.yaml": SIX}, replace=True)
    room.grade()
    assert room.totals() == {"1": "10", "2": "6"}


def test_the_dispute_page_gives_the_late_arithmetic_once(room):
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({blackboard("ada", "2026-09-15-10-00-00"): TEN})
    room.grade()
    assert (room.out / "disputes/ada.html").read_text().count("10 points become 9") == 1


def test_a_quiz_that_waits_for_marks_is_partly_right_meanwhile(room):
    written = "  - {id: why, type: written, points: 3, prompt: Why}\n"
    for name, more in (
        ("exercises/capitals/exercise.yaml", written),
        ("solutions/capitals/key.yaml", "why: {answer: So.}"),
    ):
        room.edit({name: (room.course / name).read_text() + more})
    room.hand_in({"ada/capitals.yaml": f"{SIX}why: Because.\n"})
    room.grade()
    assert '<span class="badge partly">' in (room.out / "feedback/ada.html").read_text()


def test_an_exercise_leaves_the_totals_with_the_stray_file_or_option_that_brought_it(room):
    room.hand_in({"ada/capitals.yaml": TEN, "ben/capitals.yaml": SIX, "ben/essay.yaml": "peru: Lima\n"})
    room.grade()
    room.hand_in({"ada/capitals.yaml": TEN}, replace=True)
    room.grade()
    assert room.rows()["ada"]["max_total"] == "15"  # Ben is only absent, so his work stands
    room.hand_in({"ben/capitals.yaml": SIX})
    assert "essay, so it no longer counts" in room.grade("--withdraw", "essay").stdout
    room.grade("--only", "essay")
    assert room.rows()["ada"]["max_total"] == "15"
    room.grade()
    assert (room.rows()["ada"]["max_total"], room.totals()) == ("10", {"ada": "10", "ben": "6"})
    room.grade("--only", "essay")
    room.override("ada", "--exercise", "essay", "--score", "5", "--reason", "On paper")
    room.grade()
    assert room.totals() == {"ada": "15", "ben": "6"}


def test_a_roster_in_place_of_the_download_is_not_called_damaged(room):
    assert "neither a folder nor a zip" in room.grade(inbox=room.file("roster.csv", "id\nada\n"), exit_code=2).stderr
